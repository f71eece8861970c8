import { count } from '../../core/messages/catalogue.js';
import { partMessages } from '../../core/messages/parts.js';
import { type Insights, titleOf } from '../../insights/insights.js';
import { crop, escapeLine, paragraphs, prose, type Screen } from './screen.js';

const MAX_ENTRIES = 5;

/** Lists a class's most common mistakes, suspect tests and hard-coded answers. Returns no lines when there are none. */
export function renderMistakes({ paint, width }: Screen, { mistakes, suspects, hardCoded = [] }: Insights): string[] {
  const line = (text: string): string => crop(escapeLine(text), width);
  const section = (heading: string, entries: readonly string[][]): string[] => {
    const rest = entries.length > MAX_ENTRIES ? [paint.dim(`  and ${entries.length - MAX_ENTRIES} more`)] : [];
    return entries.length > 0 ? [paint.bold(heading), ...entries.slice(0, MAX_ENTRIES).flat(), ...rest] : [];
  };
  return paragraphs(
    section(
      'Shared mistakes',
      mistakes.map((mistake) => [
        line(
          `  ${count(mistake.ids.length, 'student')}: ${mistake.solutions.length > 0 ? 'like the solution ' : ''}${titleOf(mistake)}`,
        ),
        paint.dim(line(`    ${mistake.example.id} on ${mistake.example.test}: ${mistake.example.detail}`)),
      ]),
    ),
    section(
      'Suspect tests',
      suspects.map(({ agreeing, ran, example }) => [
        paint.yellow(line(`  ${example.test}: ${agreeing} of ${ran} programs agree on another answer`)),
        paint.dim(line(`    ${example.detail}`)),
      ]),
    ),
    section(
      'May hard-code answers',
      hardCoded.map(({ id, why, places }) => [
        ...prose(escapeLine(`${id}: ${why}`), width - 4).map((text, at) => paint.yellow((at ? '    ' : '  ') + text)),
        ...places.slice(0, 2).map((place) => paint.dim(line(`    ${partMessages.en.place(place)}  ${place.code}`))),
      ]),
    ),
  );
}
