import type { Sheet } from '../../node/files/sheet.js';
import type { Listing } from '../../node/uploads/listing.js';
import { chooseReadings, type Person, readingsOf } from '../canvas-names.js';
import { matchRows } from '../match-rows.js';
import { groupIn, isIdColumn, studentIn } from '../people-columns.js';
import type { Layout } from './layout.js';

export const CANVAS = 'Canvas';

/** A name can often be read in several ways, and the roster says which is right. */
export function canvas({ files }: Listing, roster: Sheet | undefined): Layout {
  const ids = files.flatMap(({ path }) => readingsOf(path).map(({ id }) => id));
  const people = roster && ids.length > 0 ? peopleIn(roster, ids) : new Map<string, Person>();
  const unconfirmed = files.filter(({ path }) => {
    const { readings, basis } = chooseReadings(path, people);
    return readings.length === 1 && basis === 'likely';
  });
  return {
    name: CANVAS,
    warnings: unconfirmed.map(
      ({ path }) => `${path} is taken as the work of the first number in its name. No roster confirms that id`,
    ),
    claim({ path }) {
      const { readings, basis } = chooseReadings(path, people);
      const doubt =
        readings.length > 1 && ({ kind: 'uncertain-owner', path, ids: readings.map(({ id }) => id) } as const);
      // A number that is on no roster may be no student at all, so only the first one gets a row.
      return (basis === 'roster' ? readings : readings.slice(0, 1)).map(({ id, file, label, late }) => ({
        id,
        path: file,
        label,
        markedLate: late,
        ...(doubt && { doubt }),
      }));
    },
  };
}

function peopleIn(roster: Sheet, ids: readonly string[]): Map<string, Person> {
  const matching =
    matchRows(roster, ids, (column) => /^(canvas (user )?)?id$/.test(column)) ?? matchRows(roster, ids, isIdColumn);
  return new Map(
    [...(matching?.ids ?? [])].map(([row, id]) => [
      id,
      { name: studentIn(roster, row).name, group: groupIn(roster, row)?.name },
    ]),
  );
}
