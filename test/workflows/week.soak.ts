import { test } from 'vitest';
import { gradeWithKills, runWeek } from '../support/week.js';

test('a week with 600 students', () => runWeek(600));

test('a batch killed 20 times ends with the grades of an uninterrupted one', () => gradeWithKills(150, 20));
