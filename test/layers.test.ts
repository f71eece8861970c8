import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/aval.js';

const LAYERS = [
  'index.ts',
  'cli',
  'workflows',
  'report',
  'classroom',
  'probe',
  'grading',
  'suite',
  'dialogue',
  'judge',
  'languages',
  'run',
  'files',
  'messages',
  'text',
  'model',
];
const SRC = join(ROOT, 'src');
const rank = (path: string) => LAYERS.indexOf(path.split(sep)[0]);

test('each folder of src imports only from the folders below it', () => {
  const sources = readdirSync(SRC, { recursive: true, encoding: 'utf8' }).filter((path) => /\.tsx?$/.test(path));
  expect(sources.filter((path) => rank(path) === -1)).toEqual([]);
  const upwards = sources.flatMap((path) =>
    [...readFileSync(join(SRC, path), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target]) => relative(SRC, join(SRC, dirname(path), target)))
      .filter((target) => rank(target) < rank(path))
      .map((target) => `${path} imports ${target}`),
  );
  expect(upwards).toEqual([]);
});
