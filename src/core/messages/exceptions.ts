import { defineCatalogue, type Locale } from './catalogue.js';

/**
 * Exceptions that students get when they misunderstand how a test gives input. Their own messages do not explain that.
 */
const CAUSES = [
  ['noFile', /^(FileNotFoundError|java\.io\.FileNotFoundException|java\.nio\.file\.NoSuchFileException|Error: ENOENT)/],
  [
    'notANumber',
    /^(ValueError: (invalid literal for int|could not convert string)|java\.util\.InputMismatchException|java\.lang\.NumberFormatException)/,
  ],
  ['noModule', /^ModuleNotFoundError/],
] as const;

const causeMessages = defineCatalogue<Record<(typeof CAUSES)[number][0], string>>(
  {
    noFile:
      'That file is not there. Unless the statement says otherwise, read the input as if someone typed it, not from a file.',
    notANumber:
      'It took something for a number that is not one. A line may hold several values: compare what it reads with the input.',
    noModule: 'That module is not there. Hand in all your own files, and import only what the course allows.',
  },
  {
    noFile:
      'Esse arquivo não existe. Se o enunciado não disser o contrário, leia a entrada como se alguém a digitasse, e não de um arquivo.',
    notANumber:
      'Ele tratou como número algo que não é. Uma linha pode ter vários valores: compare o que ele lê com a entrada.',
    noModule: 'Esse módulo não existe aqui. Entregue todos os seus arquivos, e importe só o que a disciplina permite.',
  },
);

export function explainException(said: string, locale: Locale): string[] {
  return CAUSES.filter(([, pattern]) => pattern.test(said)).map(([cause]) => causeMessages[locale][cause]);
}
