import { expect, test } from 'vitest';
import { matchTests } from '../../src/suite/select.js';

const IDS = ['a.py/sum > 2 * 3', 'a.py/sum > 2 + 3', 'b.py/test_x[1]', 'b.py/test_x1'];

test.for<[string, string[]]>([...IDS.map((id): [string, string[]] => [id, [id]]), ['a.py/*', IDS.slice(0, 2)]])(
  '%s chooses %j',
  ([glob, expected]) => {
    const tests = IDS.map((id) => ({ id, hidden: false }));
    expect(matchTests(tests, [glob]).map(({ id }) => id)).toEqual(expected);
  },
);
