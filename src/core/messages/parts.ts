import type { SourcePlace } from '../model/finding.js';
import { defineCatalogue, type Locale } from './catalogue.js';
import { formatNumber } from './numbers.js';

/** The text around the parts of a grade that check the work. */
export const partMessages = defineCatalogue(
  {
    title: 'Other checks',
    place: ({ file, line, cell }: SourcePlace) =>
      cell ? `cell ${cell.number}, line ${cell.line}:` : `${file}, line ${line}:`,
    cost: (points: string) => `costs ${points} ${points === '1' ? 'point' : 'points'}`,
  },
  {
    title: 'Outras verificações',
    place: ({ file, line, cell }) => (cell ? `célula ${cell.number}, linha ${cell.line}:` : `${file}, linha ${line}:`),
    cost: (points) => `custa ${points} ${points === '1' ? 'ponto' : 'pontos'}`,
  },
);

/** Undefined unless the part takes points away. */
export function sayCost(points: number, locale: Locale): string | undefined {
  return points < 0 ? partMessages[locale].cost(formatNumber(-points, locale)) : undefined;
}
