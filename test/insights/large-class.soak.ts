/** Groups 600 students on 50 tests. No program runs: a bug adds its own number to one line, on a share of the tests. */
import { test } from 'vitest';
import { judgeOutput } from '../support/plain.js';
import { randomFrom } from './known-class.js';
import { expectThresholds, groupsOf, measureGroups, sayShare } from './measure-groups.js';

const [STUDENTS, TESTS, LINES, COMMON_BUGS] = [600, 50, 6, 25];

test('the groups of a large class match its known bugs', async () => {
  const random = randomFrom(1);
  let made = 0;
  const newBug = () => {
    const [line, share] = [Math.floor(random() * LINES), 0.1 + 0.8 * random()];
    return { error: ++made, line, shows: Array.from({ length: TESTS }, () => random() < share) };
  };
  const common = Array.from({ length: COMMON_BUGS }, newBug);
  const draw = () => (random() < 0.3 ? newBug() : common[Math.floor(random() ** 1.6 * COMMON_BUGS)]);
  const students = Array.from({ length: STUDENTS }, (_, at) => ({
    id: `s${at}`,
    bugs: [...new Set(random() < 0.4 ? [draw(), draw()] : [draw()])],
  }));

  const grades = [];
  for (const { id, bugs } of students) {
    const tests = [];
    for (let at = 0; at < TESTS; at++) {
      const expected = Array.from({ length: LINES }, (_, line) => 10_000 * (at * LINES + line));
      const actual = [...expected];
      for (const { line, shows, error } of bugs) if (shows[at]) actual[line] += error;
      tests.push({ outcome: await judgeOutput(expected.join('\n'), actual.join('\n')) });
    }
    grades.push({ result: { id }, tests });
  }

  const before = process.cpuUsage();
  const groups = groupsOf(grades);
  const { user, system } = process.cpuUsage(before);
  const known = students.flatMap(({ id, bugs }) => bugs.map(({ error }) => ({ id, bug: `${error}`, hidden: false })));
  const figures = measureGroups(groups, known);
  const cpuMs = Math.round((user + system) / 1000);
  console.table({ precision: sayShare(figures.precision), recall: sayShare(figures.recall), cpuMs });
  expectThresholds(figures);
});
