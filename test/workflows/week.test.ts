import { test } from 'vitest';
import { liveTheWeek, surviveKills } from '../support/week.js';

test('a week from the download to the gradebook', () => liveTheWeek(12));

test('a batch killed three times ends with the grades of an unbroken one', () => surviveKills(8, 3));
