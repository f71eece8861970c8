/**
 * Copies a bundled suite to a self-contained folder. The YAML is edited, not generated, so that it stays easy to read.
 */
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { type Document, isMap, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { InputError } from '../core/messages/errors.js';
import type { NamedFile, Program } from '../core/model/program.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { kindOf } from '../core/registry.js';
import { toText } from '../core/text/bytes.js';
import { bundledNames, findBundled } from './find.js';
import { loadSuite } from './load.js';

const COPIED_KEYS = ['statement', 'starter', 'provide', 'generator', 'validator'];
const WARNING = ' Keep this folder from students: its seeds give the hidden tests. `aval pack` makes their bundle.';

export async function privateCopy(name: string): Promise<NamedFile[]> {
  const path = findBundled(name);
  if (!path) throw new InputError(`no bundled suite is called "${name}". There are: ${bundledNames().join(', ')}`);
  const suite = await loadSuite(path);
  const document = mergedDocument(path);
  const entries = itemsOf(document.get('tests')).filter((entry) => isMap(entry));
  const many = kindOf(suite.defaults).builtInInputs?.keys.many;
  const kept = entries.filter((entry) => !entry.get('hidden') || entry.has('generate') || entry.has(many));
  for (const entry of kept) reseed(entry, suite);
  document.set('tests', document.createNode([...kept, ...replacements(document, suite)]));
  if (suite.reference) document.set('reference', `solutions/${suite.reference.name}`);
  document.set('solutions', 'solutions');
  document.commentBefore = WARNING;
  const globs = [
    ...COPIED_KEYS.flatMap((key) => textsOf(document.get(key))),
    ...kept.flatMap((entry) => textsOf(entry.get('files'))).map((glob) => glob.replace(/\.in$/, '.*')),
  ];
  const programs = [suite.reference ?? [], suite.solutions.map(({ program }) => program)].flat();
  return [
    { path: 'suite.yaml', content: Buffer.from(document.toString({ lineWidth: 0 })) },
    ...globSync(globs, { cwd: dirname(path) }).map((file) => ({
      path: file,
      content: readFileSync(join(dirname(path), file)),
    })),
    ...programs.flatMap(filesOf),
  ];
}

/** A suite file merged with the file that it extends. */
function mergedDocument(path: string): Document {
  const own = parseDocument(readFileSync(path, 'utf8'));
  const parent = own.get('extends');
  const document = typeof parent === 'string' ? mergedDocument(join(dirname(path), parent)) : own;
  for (const { key, value } of isMap(own.contents) ? own.contents.items : []) {
    // These comments describe files near the original, which the copy does not have.
    if (isScalar(key)) key.commentBefore = undefined;
    const below = document.get(key);
    if (isMap(value) && isMap(below)) for (const pair of value.items) below.set(pair.key, pair.value);
    else document.set(key, value);
  }
  document.delete('extends');
  return document;
}

function reseed(entry: YAMLMap, { defaults, tests }: SuiteDraft): void {
  if (entry.has('generate')) entry.setIn(['generate', 'seed'], newSeed());
  const inputs = kindOf(defaults).builtInInputs;
  const count = inputs && entry.getIn([inputs.keys.many, 'random']);
  if (!inputs || typeof count !== 'number') return;
  const published = new Set(tests.flatMap(({ input }) => (input instanceof Uint8Array ? toText(input) : [])));
  let seed = newSeed();
  while (inputs.draw(defaults.task, count, seed).some((input) => published.has(input))) seed = newSeed();
  entry.setIn([inputs.keys.many, 'seed'], seed);
}

/** Replaces each hidden test that had a fixed input with a generated test, at the smallest size that the suite uses. */
function replacements(document: Document, { tests }: SuiteDraft): unknown[] {
  const inputs = tests.filter((test) => test.hidden && !kindOf(test).builtInInputs).map(({ input }) => input);
  const sizes = inputs.flatMap((input) => (input instanceof Uint8Array ? [] : [input.size]));
  const generate = { count: inputs.length - sizes.length, size: Math.min(...sizes), seed: newSeed() };
  if (generate.count === 0) return [];
  return [{ name: 'drawn', hidden: true, generate: document.createNode(generate, { flow: true }) }];
}

function filesOf({ name, entry, files }: Program): NamedFile[] {
  const folder = basename(name) === entry ? dirname(name) : name;
  return files
    .filter((file) => !file.provided)
    .map(({ path, content }) => ({ path: join('solutions', folder, path).replaceAll('\\', '/'), content }));
}

/** The seed is far above any published one. It stays below 2^31 even after an entry's `count` is added to it. */
function newSeed(): number {
  return randomInt(1_000_000, 2_000_000_000);
}

function itemsOf(node: unknown): unknown[] {
  return isSeq(node) ? node.items : [node];
}

function textsOf(node: unknown): string[] {
  return itemsOf(node)
    .map((item) => (isScalar(item) ? item.value : item))
    .filter((value) => typeof value === 'string');
}
