import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { suiteJsonSchema } from '../../scripts/json-schema.js';
import type { SuiteDraft } from '../../src/core/model/suite.js';
import { fingerprint } from '../../src/node/files/fingerprint.js';
import { loadSuite } from '../../src/suite/load.js';
import { init } from '../../src/workflows/init.js';
import { verify } from '../../src/workflows/verify.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const schema = JSON.parse(readFileSync(join(ROOT, 'schema/suite.schema.json'), 'utf8'));
const editorAccepts = (yaml: string) => z.fromJSONSchema(schema).safeParse(parse(yaml)).success;

test('the JSON Schema is current: `npm run schema` remakes it', () => {
  expect(schema).toEqual(suiteJsonSchema());
  expect(editorAccepts('tests: [{ imput: 1 }]')).toBe(false);
});

test.each([false, true])('a new suite verifies (interactive: %s)', async (interactive) => {
  const folder = folderWith();
  expect(await init(folder, { interactive })).toContain('suite.schema.json');
  const yaml = readFileSync(join(folder, 'suite.yaml'), 'utf8');
  expect(yaml).toMatch(/^# yaml-language-server: \$schema=\.\/suite\.schema\.json\n/);
  expect(editorAccepts(yaml)).toBe(true);
  expect((await verify([folder])).ok).toBe(true);
});

test.each(['validate.py', 'solutions'])('nothing is written where %s is in the way', async (name) => {
  const folder = folderWith({ [name]: 'mine' });
  await expect(init(folder)).rejects.toThrow('already exists');
  expect(readdirSync(folder)).toEqual([name]);
});

test.each(['fit', 'terrain', 'terrain-slope', 'terrain-function', 'mastermind', 'mastermind-strict'])(
  'a copy of %s needs no file outside its folder, and has the same number of hidden tests, all new',
  async (from) => {
    const folder = folderWith();
    await init(folder, { from });
    const [original, copy] = [await loadSuite(from), await loadSuite(folder)];
    const hidden = ({ tests }: SuiteDraft) =>
      tests.filter((each) => each.hidden).map(({ input }) => fingerprint(input));
    expect(copy).toMatchObject({ bundled: false, warnings: [], defaults: original.defaults, points: original.points });
    expect([copy.defaults.task, copy.parts]).toEqual([original.defaults.task, original.parts]);
    expect(copy.folders.filter((path) => !path.startsWith(folder))).toEqual([]);
    expect(fingerprint([copy.reference, copy.solutions])).toBe(fingerprint([original.reference, original.solutions]));
    expect([copy.tests.length, hidden(copy).length]).toEqual([original.tests.length, hidden(original).length]);
    expect(hidden(copy).filter((input) => hidden(original).includes(input))).toEqual([]);
    expect(editorAccepts(readFileSync(join(folder, 'suite.yaml'), 'utf8'))).toBe(true);
  },
);
