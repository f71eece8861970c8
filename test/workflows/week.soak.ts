import { test } from 'vitest';
import { liveTheWeek, surviveKills } from '../support/week.js';

test('a week with 600 students', () => liveTheWeek(600));

test('a batch killed 20 times ends with the grades of an unbroken one', () => surviveKills(150, 20));
