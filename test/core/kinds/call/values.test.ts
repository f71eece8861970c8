import { expect, test } from 'vitest';
import { findMismatch, type ValueRules } from '../../../../src/core/kinds/call/compare.js';
import { CallTaskSchema } from '../../../../src/core/kinds/call/model.js';
import { showNear } from '../../../../src/core/kinds/call/show.js';
import { parseJson, toValue } from '../../../../src/core/kinds/call/value.js';
import { NO_BYTES, toText } from '../../../../src/core/text/bytes.js';
import { load, problemsOf } from '../../../suite/loading.js';

const value = (json: string) => toValue(parseJson(json));
const tolerance = { absolute: 0.01, relative: 0 };

test.for<[string, string, string | undefined, Partial<ValueRules>?]>([
  ['12', '12.0', undefined],
  ['0', '-0.0', undefined],
  ['NaN', 'NaN', undefined],
  ['NaN', '1', 'value', { tolerance }],
  ['Infinity', '-Infinity', 'value', { tolerance }],
  ['9007199254740993', '9007199254740992', 'value'],
  ['9007199254740993', '9007199254740993.0', 'close'],
  ['1', 'true', 'type'],
  ['true', '8', undefined, { language: 'c' }],
  ['false', '8', 'value', { language: 'c' }],
  ['"1"', '1', 'type'],
  ['[[1, 2.5]]', '[[1, 2.505]]', undefined, { tolerance }],
  ['[1]', '[1.005]', 'value[0]', { tolerance, exactIntegers: true }],
  ['[[1], [2, 3]]', '[[1], [2]]', 'length[1]'],
  ['{"$set":[1, 2]}', '{"$set":[2.001, 1]}', undefined, { tolerance }],
  ['{"$set":[1, 2]}', '{"$set":[1]}', 'missing-item'],
  ['{"$set":[1]}', '[1]', 'type'],
  ['{"$map":[]}', '{"$set":[]}', undefined],
  ['{"$map":[[1, 2]]}', '{"$map":[["1", 2]]}', 'missing-key'],
  ['{"$map":[[1, 2]]}', '{"1": 2}', undefined],
  ['{"a": [1]}', '{"$object":"P","fields":{"a": [2]}}', 'value["a"][0]'],
  ['{"a": 1}', '{"a": 1, "b": 2}', 'extra-key'],
  ['{"$other":"f"}', '{"$other":"f"}', 'opaque'],
])('%s against %s: %s', ([expected, actual, difference, rules]) => {
  const found = findMismatch(value(expected), value(actual), { language: 'python', ...rules })?.mismatch;
  expect(found && found.how + found.path).toBe(difference);
});

test('a long value is shown near the place where it differs', () => {
  const rows = (odd: number) =>
    Array.from({ length: 50 }, (_, row) =>
      Array(50)
        .fill(0)
        .with(9, row === 7 ? odd : 0),
    );
  const [expected, actual] = [
    value(JSON.stringify({ a: 1, rows: rows(1) })),
    value(JSON.stringify({ a: 1, rows: rows(2) })),
  ];
  const steps = findMismatch(expected, actual, { language: 'c' })?.steps ?? [];
  expect(showNear(actual, steps, 'c', 100)).toBe('{…, rows: […, […, 0, 0, 0, 2, 0, 0, 0, …], …]}');
});

test.for([
  ['12', '12'],
  ['"12"', '"12"'],
  ['no', '"no"'],
  ['[None, True, .inf, -.5, 1e3]', '[null,true,Infinity,-0.5,1e3]'],
  ['123456789012345678901234567890', '123456789012345678901234567890'],
  ['{1, a}', '{"$set":[1,"a"]}'],
  ['{1: null, "2": x}', '{"$map":[[1,null],["2","x"]]}'],
])('returns: %s means %s', async ([yaml, json]) => {
  const [first] = (await load(`tests:\n  - call: f()\n    returns: ${yaml}\n`)).tests;
  expect(toText(CallTaskSchema.parse(first?.task).returns ?? NO_BYTES)).toBe(json);
});

test.for<[string, RegExp]>([
  ['tests: [{ call: f() }]', /no expected value/],
  ['tests: [{ returns: 1, input: 1, output: 1 }]', /"returns" needs a call/],
  ['tests: [{ call: f(), returns: 1, raises: E }]', /cannot go with/],
  ['tests:\n  - call: f()\n    returns:', /missing|no value|empty/],
  ['tests:\n  - call: f()\n    returns: (1, 2)', /not clear/],
  ['tests:\n  - call: f()\n    returns: 007', /not clear/],
  ['tests: [{ call: f(1, 2), returns: 1 }]', /comma|2\)/],
  ['tests: [{ call: { pyton: f() }, returns: 1 }]', /pyton/],
  ['tests: [{ call: f(), returns: 1, compare: tokens }]', /only a tolerance/],
  ['tests: [{ call: f(), returnsFile: ref.py }]', /JSON/],
  ['languages: [python, c]\ntests: [{ call: { python: f() }, returns: 1 }]', /nothing for c/],
  ['languages: [rust]\ntests: [{ call: f(), returns: 1 }]', /do not work in rust/],
  ['languages: [c]\ntests: [{ call: f(), raises: E }]', /C has no exceptions/],
  ['prompts: ignore\ntests: [{ call: f(), input: a, output: b }]', /"prompts: ignore" does not apply/],
])('%j is refused', async ([yaml, problem]) => {
  expect((await problemsOf(yaml)).join('\n')).toMatch(problem);
});
