import { defineCatalogue } from './catalogue.js';

/**
 * Errors in finding a suite, which a student can get. Errors in a suite's content are for its author, and in English.
 */
export const suiteMessages = defineCatalogue(
  {
    noSuchSuite: (name: string) => `${name}: no such suite.`,
    noTestsInside: (path: string) => `${path}: holds neither a suite.yaml nor tests (such as arq01.in with arq01.out).`,
    notASuite: (path: string) =>
      `${path}: this is not a suite. A suite is a YAML file, a folder or a zip, and it comes before the program.`,
    severalSuites: (path: string, names: string) => `${path}: holds suites of its own. Name one of them: ${names}`,
    bundledSuites: (names: string) => `These suites come with aval: ${names}.`,
  },
  {
    noSuchSuite: (name) =>
      `${name}: tarefa não encontrada. A tarefa vem antes do programa: aval check TAREFA PROGRAMA.`,
    noTestsInside: (path) => `${path}: não contém um suite.yaml nem testes (como arq01.in com arq01.out).`,
    notASuite: (path) =>
      `${path}: isto não é uma tarefa. Ela é um arquivo YAML, uma pasta ou um zip, e vem antes do programa.`,
    severalSuites: (path, names) => `${path}: contém outras tarefas. Indique uma delas: ${names}`,
    bundledSuites: (names) => `Estas tarefas vêm com o aval: ${names}.`,
  },
);

export const zipMessages = defineCatalogue(
  {
    broken: (zip: string, reason: string) =>
      `${zip}: not a zip, or one that is cut short or damaged (${reason}). Download or make it again`,
    outside: (zip: string, entry: string) => `${zip}: the entry "${entry}" points outside the zip`,
    link: (zip: string, entry: string) => `${zip}: the entry "${entry}" is a symbolic link`,
    encrypted: (zip: string) => `${zip}: it is encrypted. Make the zip again without a password`,
    method: (zip: string, entry: string, method: number) =>
      `${zip}: the entry "${entry}" uses an unsupported compression method (${method}). Make the zip again with Deflate`,
    largerThanDeclared: (zip: string, entry: string) => `${zip}: the entry "${entry}" is larger than the zip declares`,
    damaged: (zip: string, entry: string) => `${zip}: the entry "${entry}" is damaged. Download or make the zip again`,
    repeated: (zip: string, entry: string) => `${zip}: two entries are called "${entry}"`,
  },
  {
    broken: (zip, reason) =>
      `${zip}: não é um zip, ou está incompleto ou danificado (${reason}). Baixe ou crie de novo`,
    outside: (zip, entry) => `${zip}: o item "${entry}" aponta para fora do zip`,
    link: (zip, entry) => `${zip}: o item "${entry}" é um link simbólico`,
    encrypted: (zip) => `${zip}: está criptografado. Crie o zip de novo, sem senha`,
    method: (zip, entry, method) =>
      `${zip}: o item "${entry}" usa um método de compressão não suportado (${method}). Crie o zip de novo com Deflate`,
    largerThanDeclared: (zip, entry) => `${zip}: o item "${entry}" é maior do que o zip declara`,
    damaged: (zip, entry) => `${zip}: o item "${entry}" está danificado. Baixe ou crie o zip de novo`,
    repeated: (zip, entry) => `${zip}: há dois itens chamados "${entry}"`,
  },
);
