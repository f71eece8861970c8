/** Teams whose work is named for the team, as in Moodle's folders, or in repositories and folders called `Red`. */
import type { Reason } from '../../core/model/reason.js';
import type { Team } from '../../core/model/results.js';
import { once } from '../../core/once.js';
import { type Row, type Sheet, textAt } from '../../node/files/sheet.js';
import type { Attempt } from '../downloads.js';
import { idAt, peopleRows } from '../match-rows.js';
import { doubtFor, shareWith } from './share.js';

/** How one kind of download names its teams. */
export interface TeamNaming {
  readonly idColumn: number;
  readonly groupColumn: number;
  teamOf(attempt: Attempt): Required<Team>;
  /** Gives the same text for a name in the download and for that name in the roster. */
  clean(name: string): string;
  /** Tells apart two groups that have the same name. */
  distinguish?(row: Row): string;
}

interface Group {
  readonly name: string;
  readonly ids: string[];
}

/** Every attempt must be a team's. Work is shared only if one team of the download fits one group of the roster. */
export function shareByName(sheet: Sheet, attempts: readonly Attempt[], naming: TeamNaming): Attempt[] {
  const { teamOf, clean } = naming;
  const groups = groupsByName(sheet, naming);
  const byName = new Map<string, Attempt[]>();
  for (const attempt of attempts) once(byName, clean(teamOf(attempt).name), () => []).push(attempt);
  const doubtAbout = (some: readonly Attempt[], fitting: readonly Group[]): Reason => ({
    kind: 'uncertain-team',
    teams: [...new Map(some.map(teamOf).map(({ id, name }) => [id, id === name ? name : `${name}_${id}`])).values()],
    groups: fitting.map(({ name }) => name),
  });
  const shared = [...byName].flatMap(([name, named]) => {
    const fitting = groups.get(name) ?? [];
    const members = fitting.flatMap(({ ids }) => ids);
    const isCertain = fitting.length === 1 && new Set(named.map((attempt) => teamOf(attempt).id)).size === 1;
    return named.flatMap((attempt) => {
      const team = teamOf(attempt);
      if (isCertain) return shareWith(members, attempt, { ...team, name: fitting[0]?.name });
      if (members.length > 0) return doubtFor(members, attempt, doubtAbout(named, fitting));
      // The team's own number could equal a student's.
      return [{ ...attempt, id: `team ${team.id}`, team, doubt: doubtAbout([attempt], []) }];
    });
  });
  // Work that fits no group may be from any of the groups that seem to have handed in nothing.
  const unmatched = [...byName].flatMap(([name, named]) => (groups.has(name) ? [] : named));
  const idle = [...groups].flatMap(([name, fitting]) => (byName.has(name) ? [] : fitting.flatMap(({ ids }) => ids)));
  return [...shared, ...(unmatched[0] ? doubtFor(idle, unmatched[0], doubtAbout(unmatched, [])) : [])];
}

/** How many of the names are those of a group in the column. */
export function countGroups(
  sheet: Sheet,
  column: number,
  names: readonly string[],
  clean: TeamNaming['clean'],
): number {
  const groups = new Set(sheet.rows.map((row) => clean(textAt(row, column))));
  return names.filter((name) => clean(name) !== '' && groups.has(clean(name))).length;
}

function groupsByName(sheet: Sheet, { idColumn, groupColumn, clean, distinguish }: TeamNaming): Map<string, Group[]> {
  const groups = new Map<string, Group>();
  for (const row of peopleRows(sheet)) {
    const [id, name] = [idAt(sheet, row, idColumn), textAt(row, groupColumn)];
    if (id === '' || name === '') continue;
    const { ids } = once(groups, JSON.stringify([name, distinguish?.(row)]), () => ({ name, ids: [] }));
    if (!ids.includes(id)) ids.push(id);
  }
  const byName = new Map<string, Group[]>();
  for (const group of groups.values()) once(byName, clean(group.name), () => []).push(group);
  return byName;
}
