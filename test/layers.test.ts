import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/aval.js';

const LAYERS = [
  'index.ts',
  'cli',
  'server',
  'browser',
  'workflows',
  'course',
  'batch',
  'report',
  'insights',
  'probe',
  'marks',
  'policy',
  'lms',
  'queue',
  'store',
  'suite',
  'node',
  'core',
];
const rank = (path: string) => LAYERS.indexOf(path.split('/')[0]);

const texts = new Map(
  readdirSync(`${ROOT}src`, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(`${ROOT}src/${path}`, 'utf8')]),
);

/** The files that each file imports, types included. */
const imports = new Map(
  [...texts].map(([path, text]) => [
    path,
    [...text.matchAll(/(?:from |import\(?\s*)'(\.[^']+)\.js'/g)]
      .map(([, target]) => posix.join(posix.dirname(path), target))
      .map((stem) => (texts.has(`${stem}.ts`) ? `${stem}.ts` : `${stem}.tsx`)),
  ]),
);

test('each folder of src imports only from the folders below it', () => {
  expect([...texts.keys()].filter((path) => rank(path) === -1)).toEqual([]);
  const upwards = [...imports].flatMap(([path, targets]) =>
    targets.filter((target) => rank(target) < rank(path)).map((target) => `${path} imports ${target}`),
  );
  expect(upwards).toEqual([]);
});

test('no files import each other in a circle, even for types', () => {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (path: string, trail: string[]) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' -> '));
    else if (!done.has(path)) for (const target of imports.get(path)) visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of texts.keys()) visit(path, []);
  expect(circles).toEqual([]);
});

test("outside its own folders, only these files use Mastermind's terms", () => {
  const terms = /mastermind|\bgames?\b|guesses|efficiency/i;
  const others = [...texts]
    .filter(([path, text]) => !path.includes('mastermind/') && terms.test(text))
    .map(([path]) => path);
  expect(others.sort()).toEqual([
    'cli/play.ts',
    'core/registry.ts',
    'index.ts',
    'report/html/kind-views.ts',
    'report/html/styles/evidence.css',
    'store/format-1.ts',
    'workflows/play.ts',
  ]);
});

test('no code outside the kinds asks which kind a test is', () => {
  const asking = [...texts].filter(
    ([path, text]) => !path.startsWith('core/kinds/') && /task\.kind (===|!==) '|switch \(task\.kind/.test(text),
  );
  expect(asking.map(([path]) => path)).toEqual([]);
});

test('the parser is loaded only when a file needs it', () => {
  const importing = [...texts].filter(([, text]) => /^import (?!type).*'web-tree-sitter'/m.test(text));
  expect(importing.map(([path]) => path)).toEqual([]);
});
