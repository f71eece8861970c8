import { defineCatalogue } from './catalogue.js';

export const fileMessages = defineCatalogue(
  {
    notFound: (path: string) => `${path}: no such file or folder`,
    notAFile: (path: string) => `${path}: this is not a regular file`,
    unreadable: (path: string, reason: string) => `${path}: cannot be read (${reason})`,
    tooLarge: (path: string, limitMb: number) => `${path}: larger than the limit of ${limitMb} MB`,
    tooManyFiles: (path: string, limit: number) => `${path}: holds more than the limit of ${limit} files`,
    didYouMean: (name: string) => `Did you mean "${name}"?`,
  },
  {
    notFound: (path) => `${path}: arquivo ou pasta não encontrado`,
    notAFile: (path) => `${path}: isto não é um arquivo comum`,
    unreadable: (path, reason) => `${path}: não foi possível ler (${reason})`,
    tooLarge: (path, limitMb) => `${path}: maior que o limite de ${limitMb} MB`,
    tooManyFiles: (path, limit) => `${path}: contém mais que o limite de ${limit} arquivos`,
    didYouMean: (name) => `Você quis dizer "${name}"?`,
  },
);
