/**
 * For a group assignment, Canvas's download has the files of one member of each group, labelled with the group's name.
 * A roster's groups may have another purpose, such as lab sections, so work is shared only if that label agrees.
 */
import { once } from '../../core/once.js';
import type { Row, Sheet } from '../../node/files/sheet.js';
import { isLabelOfGroup, resemblesName } from '../canvas-names.js';
import type { Attempt } from '../downloads.js';
import { idAt, matchRows, peopleRows } from '../match-rows.js';
import { groupIn, studentIn } from '../people-columns.js';
import { doubtFor, type Shared, shareWith } from './share.js';

export function shareCanvasGroups(sheet: Sheet, attempts: readonly Attempt[]): Shared {
  const present = new Set(attempts.map(({ id }) => id));
  const matching = matchRows(sheet, [...present]);
  if (!matching) return { attempts };
  const idOf = (row: Row): string => matching.ids.get(row) ?? idAt(sheet, row, matching.column);
  const rowsById = new Map<string, Row[]>();
  const members = new Map<string | undefined, Set<string>>();
  for (const row of peopleRows(sheet).filter(idOf)) {
    once(rowsById, idOf(row), () => []).push(row);
    once(members, groupIn(sheet, row)?.id, () => new Set()).add(idOf(row));
  }
  const labelled = attempts.map((attempt) => {
    const { id, label } = attempt;
    const rows = label === undefined ? [] : (rowsById.get(id) ?? []);
    const groups = rows.flatMap((row) => groupIn(sheet, row) ?? []);
    const team = groups.find(({ name }) => isLabelOfGroup(label ?? '', name));
    const names = rows.map((row) => studentIn(sheet, row).name);
    const isUnexplained = !team && rows.length > 0 && !names.some((name) => resemblesName(label ?? '', name));
    return { attempt, groups, team, isUnexplained, hasName: names.some(Boolean) };
  });
  const shared = labelled.flatMap(({ attempt, groups, team, isUnexplained }) => {
    const ids = (team ? [team] : groups).flatMap(({ id }) => [...(members.get(id) ?? [])]);
    const doubt = (some: readonly Attempt[]) =>
      ({
        kind: 'uncertain-team',
        teams: some.map(({ label, id }) => `${label}_${id}`),
        groups: team ? [team.name] : [],
      }) as const;
    if (!team || attempt.doubt) {
      // The other members may have handed in this work too, so they are not missing.
      const others = team || isUnexplained ? ids.filter((id) => !present.has(id)) : [];
      return [attempt, ...doubtFor(others, attempt, attempt.doubt ?? doubt([attempt]))];
    }
    // One download has one member of each group, so these are from two groups with the same name.
    const rivals = labelled.flatMap((other) =>
      other.team?.id === team.id && other.attempt.order === attempt.order && !other.attempt.doubt
        ? [other.attempt]
        : [],
    );
    return rivals.length > 1 ? doubtFor(ids, attempt, doubt(rivals)) : shareWith(ids, attempt, team);
  });
  const ungrouped = labelled.filter(
    ({ attempt, groups, isUnexplained, hasName }) => isUnexplained && hasName && !groups[0] && !attempt.doubt,
  );
  const lacksGroups = ungrouped.length > 0 && [...rowsById.keys()].some((id) => !present.has(id));
  const warning = `the files have labels such as "${ungrouped[0]?.attempt.label}", which are not their students' names. If those are groups, the other members count as missing: add a column "group" to ${sheet.path}`;
  return { attempts: shared, warnings: lacksGroups ? [warning] : [] };
}
