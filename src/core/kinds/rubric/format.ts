import * as z from 'zod';
import type { PartFormat, SuiteSource } from '../../format/format.js';
import { isWritten, quote, type Stated, setting } from '../../format/stated.js';
import { name, positive, type SettingsOf, settings, yamlText } from '../../format/values.js';
import { roundPoints } from '../../score/points.js';
import type { Criterion, RubricPart } from './model.js';

/** The other columns of a sheet of marks, and the part that every grade has. */
const TAKEN = ['id', 'student', 'comment', 'files', 'tests'];

const criterion = settings({
  id: name.describe("The criterion's id in results, and its column in a sheet of marks."),
  title: yamlText.describe('What markers and students read. Default: the id.'),
  points: positive.describe("The highest mark. These points come out of the suite's `points`."),
  levels: z
    .record(z.string(), yamlText)
    .describe('A description for some marks, such as `{ 0: One block, 2: Well divided }`.'),
});

const suiteKeys = { rubric: z.array(criterion).describe('The criteria that the staff mark by reading the code.') };

type Entry = z.output<typeof criterion>;

export const rubricFormat: PartFormat<RubricPart> = {
  suiteKeys,
  read({ layers }: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const stated = setting(layers, 'rubric');
    if (!stated) return [];
    const columns = new Set(TAKEN);
    return stated.value.flatMap((value, at): RubricPart[] => {
      const entry = { ...stated, value, place: stated.place.at(at) };
      const { id, title, points } = value;
      for (const key of ['id', 'points'].filter((each) => !isWritten(entry, each)))
        entry.place.reportKey(`a criterion needs "${key}"`, 'write one such as { id: names, points: 1 }');
      if (id === undefined || points === undefined) return [];
      // A sheet's columns are found whatever their case, accents and punctuation.
      const column = id
        .normalize('NFKD')
        .replace(/[^\p{L}\p{N}]/gu, '')
        .toLowerCase();
      if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(id)) {
        const advice = 'start with a letter, and use letters, digits and "-". Other words go in "title"';
        entry.place.at('id').report(`${quote(id)} cannot be the id of a criterion`, advice);
      } else if (columns.has(column))
        entry.place.at('id').report(`a column or a part of the grade is already called ${quote(id)}`, 'use another id');
      columns.add(column);
      if (roundPoints(points) !== points) entry.place.at('points').report('points have at most two decimals');
      const levels = readLevels(entry, points);
      return [{ kind: 'rubric', criterion: { id, title: title?.trim() || id, points, levels } }];
    });
  },
  write: (parts) =>
    parts.length === 0
      ? {}
      : {
          rubric: parts.map(({ criterion: { levels, ...fields } }) => ({
            ...fields,
            levels: levels.length > 0 ? Object.fromEntries(levels.map((each) => [each.points, each.title])) : undefined,
          })),
        },
};

function readLevels({ value, place }: Stated<Entry>, most: number): Criterion['levels'] {
  const levels = new Map<number, string>();
  for (const [key, title] of Object.entries(value.levels ?? {})) {
    const points = /^\d+(\.\d\d?)?$/.test(key) ? Number(key) : Number.NaN;
    if (!(points <= most)) {
      const advice =
        'write the mark first, as in { 0: One block, 1: Divided }, with quotes around a text that has a comma';
      place.at('levels', key).reportKey(`${quote(key)} is not a mark from 0 to ${most}`, advice);
    } else if (levels.has(points)) place.at('levels', key).reportKey(`two levels have the mark ${points}`);
    else levels.set(points, title.trim());
  }
  return [...levels].map(([points, title]) => ({ points, title })).sort((a, b) => a.points - b.points);
}
