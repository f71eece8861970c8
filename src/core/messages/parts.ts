import { defineCatalogue, type Locale } from './catalogue.js';
import { formatNumber } from './numbers.js';

/** The text around the parts of a grade that check the work. */
export const partMessages = defineCatalogue(
  {
    title: 'Other checks',
    place: (file: string, line: number) => `${file}, line ${line}:`,
    cost: (points: string) => `costs ${points} ${points === '1' ? 'point' : 'points'}`,
  },
  {
    title: 'Outras verificações',
    place: (file, line) => `${file}, linha ${line}:`,
    cost: (points) => `custa ${points} ${points === '1' ? 'ponto' : 'pontos'}`,
  },
);

/** Undefined unless the part takes points away. */
export function sayCost(points: number, locale: Locale): string | undefined {
  return points < 0 ? partMessages[locale].cost(formatNumber(-points, locale)) : undefined;
}
