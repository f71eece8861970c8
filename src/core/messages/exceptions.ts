import { defineCatalogue, type Locale } from './catalogue.js';

/**
 * Exceptions that students get when they misunderstand how a test gives input. Their own messages do not explain that.
 */
const CAUSES = [
  [
    'noFile',
    /^(FileNotFoundError(?!.*'(cls|pause|cmd)'$)|java\.io\.FileNotFoundException.*(No such file|cannot find)|java\.nio\.file\.NoSuchFileException|Error: ENOENT)/,
  ],
  [
    'severalNumbers',
    /^(ValueError: (invalid literal for int|could not convert string)|java\.lang\.NumberFormatException).*['"] ?-?[\d.]+( |\\t)+-?\d/,
  ],
  ['otherType', /^java\.util\.InputMismatchException/],
] as const;

const causeMessages = defineCatalogue<Record<(typeof CAUSES)[number][0], string>>(
  {
    noFile:
      'That path does not exist where the tests run. Unless the statement names an input file, read the input as if someone typed it.',
    severalNumbers: 'That text holds several numbers, and was converted as if it were one. Split it first.',
    otherType:
      'The next value does not fit the type that the Scanner was asked for. Compare what it reads with the input.',
  },
  {
    noFile:
      'Esse caminho não existe onde os testes rodam. Se o enunciado não indicar um arquivo de entrada, leia a entrada como se alguém a digitasse.',
    severalNumbers: 'Esse texto tem vários números, e foi convertido como se fosse um só. Separe-os antes.',
    otherType: 'O próximo valor não cabe no tipo que foi pedido ao Scanner. Compare o que ele lê com a entrada.',
  },
);

export function explainException(said: string, locale: Locale): string[] {
  return CAUSES.filter(([, pattern]) => pattern.test(said)).map(([cause]) => causeMessages[locale][cause]);
}
