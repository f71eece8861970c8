import { count } from '../../core/messages/catalogue.js';
import { type Insights, titleOf } from '../../insights/insights.js';
import { crop, escapeLine, firstEntries, paragraphs, type Screen } from './screen.js';

/** Lists the most common mistakes and the suspect tests of a class. Returns no lines when there are none. */
export function renderMistakes({ paint, width }: Screen, { mistakes, suspects }: Insights): string[] {
  const line = (text: string): string => crop(escapeLine(text), width);
  return paragraphs(
    firstEntries(
      paint,
      'Shared mistakes',
      mistakes.map((mistake) => [
        line(
          `  ${count(mistake.ids.length, 'student')}: ${mistake.solutions.length > 0 ? 'like the solution ' : ''}${titleOf(mistake)}`,
        ),
        paint.dim(line(`    ${mistake.example.id} on ${mistake.example.test}: ${mistake.example.detail}`)),
      ]),
    ),
    firstEntries(
      paint,
      'Suspect tests',
      suspects.map(({ agreeing, ran, example }) => [
        paint.yellow(line(`  ${example.test}: ${agreeing} of ${ran} programs agree on another answer`)),
        paint.dim(line(`    ${example.detail}`)),
      ]),
    ),
  );
}
