import { test } from 'vitest';
import { gradeWithKills, runWeek } from '../support/week.js';

/** Each starts the command many times, which a busy machine makes slow. */
const LONG_TIMEOUT = { timeout: 600_000 };

test('a week from the download to the gradebook', LONG_TIMEOUT, () => runWeek(12));

test('a batch killed three times ends with the grades of an uninterrupted one', LONG_TIMEOUT, () =>
  gradeWithKills(8, 3),
);
