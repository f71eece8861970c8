import { defineCatalogue } from './catalogue.js';

export const tarMessages = defineCatalogue(
  {
    broken: (tar: string) =>
      `${tar}: not a tar archive, or one that is cut short or damaged. Download or make it again`,
    outside: (tar: string, entry: string) => `${tar}: the entry "${entry}" points outside the archive`,
    notAFile: (tar: string, entry: string) => `${tar}: the entry "${entry}" is a link or a special file`,
  },
  {
    broken: (tar) => `${tar}: não é um arquivo tar, ou está incompleto ou danificado. Baixe ou crie de novo`,
    outside: (tar, entry) => `${tar}: o item "${entry}" aponta para fora do arquivo`,
    notAFile: (tar, entry) => `${tar}: o item "${entry}" é um link ou um arquivo especial`,
  },
);
