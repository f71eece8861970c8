import { test } from 'vitest';
import { liveTheWeek, surviveKills } from '../support/week.js';

/** Each starts the command many times, which a busy machine makes slow. */
const PATIENT = { timeout: 600_000 };

test('a week from the download to the gradebook', PATIENT, () => liveTheWeek(12));

test('a batch killed three times ends with the grades of an unbroken one', PATIENT, () => surviveKills(8, 3));
