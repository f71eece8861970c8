/** Reads what the release at 209c433 printed, and compares it with what the built command prints now. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

export const FIXTURES = join(ROOT, 'test/fixtures/format-1');

/** The folder in which the fixtures were made. It no longer exists. */
const RECORDED_IN = '/course';

export interface Recording {
  readonly args: string[];
  readonly exitCode: number;
  readonly document: Record<string, unknown>;
  /** The text of each file that the command wrote, by its path. */
  readonly files?: Record<string, string>;
}

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

export const recording = (name: string): Recording => readJson(FIXTURES, 'printed', `${name}.json`);

/** The names of the recordings in one folder of `printed/`. */
export const recordingsIn = (folder: string) =>
  readdirSync(join(FIXTURES, 'printed', folder)).map((file) => `${folder}/${basename(file, '.json')}`);

/** A temporary copy of the fixtures, without the top-level folders named. */
export function copyOfFixtures(...leftOut: string[]) {
  const folder = folderWith();
  for (const name of readdirSync(FIXTURES)) {
    if (name !== 'printed' && !leftOut.includes(name)) {
      cpSync(join(FIXTURES, name), join(folder, name), { recursive: true });
    }
  }
  return folder;
}

/** Runs the command, requires that exit status, and returns stdout. */
export async function run(cwd: string, args: string[], exitCode = 0) {
  const result = await aval(args, { cwd });
  expect(result.exitCode, `aval ${args.join(' ')}\n${result.stderr}`).toBe(exitCode);
  return String(result.stdout);
}

/** `grade` and `show --replay` refuse a machine with no sandbox unless they are given this. */
export const ANY_ISOLATION = ['--isolation', 'auto'];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `actual` without the fields that `recorded` lacks, at any depth. Arrays keep their length. */
function withoutAddedFields(actual: unknown, recorded: unknown): unknown {
  if (Array.isArray(actual) && Array.isArray(recorded)) {
    return actual.map((item, at) => withoutAddedFields(item, recorded[at]));
  }
  if (!isObject(actual) || !isObject(recorded)) return actual;
  return Object.fromEntries(
    Object.entries(actual)
      .filter(([key]) => Object.hasOwn(recorded, key))
      .map(([key, value]) => [key, withoutAddedFields(value, recorded[key])]),
  );
}

/** Every recorded field must be there, with the same value. Fields may be added. */
export function expectContains(actual: unknown, recorded: unknown) {
  expect(withoutAddedFields(actual, recorded)).toEqual(recorded);
}

/** These are `null` on a machine that cannot measure them. */
const MEASUREMENTS = new Set(['cpuMs', 'wallMs', 'memoryKb']);
const RUN_COUNTS = new Set(['ran', 'reused']);

/** Replaces what depends on the machine or on the run. The field must still be there, with the right type. */
function normalise(value: unknown, folder: string, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => normalise(item, folder));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, normalise(field, folder, name)]));
  }
  if (MEASUREMENTS.has(key) && (value === null || typeof value === 'number')) return '<measurement>';
  if (RUN_COUNTS.has(key) && typeof value === 'number') return '<count>';
  if (typeof value !== 'string') return value;
  if (key === 'isolation') return value.replace(/^(sandbox|user|none)$/, '<isolation>');
  return value
    .replaceAll(folder, '<folder>')
    .replace(/ took .+ Suggested limit: \S+/, ' <slowest test and suggested limit>')
    .replace(/ {3}[\d.]+ m?s$/gm, ' <time>')
    .replace(/^(judge\/\w+)-[\da-f]+\//, '$1-<hash>/');
}

/** As `expectContains`, for the document of a command that ran programs again in `folder`. */
export function expectSameRun(actual: unknown, recorded: unknown, folder: string) {
  expectContains(normalise(actual, folder), normalise(recorded, RECORDED_IN));
}

/** A results document without its submissions' counterexamples. */
export function withoutCounterexamples(results: Record<string, unknown>) {
  const submissions = results.submissions as Record<string, unknown>[];
  return { ...results, submissions: submissions.map(({ counterexample: _, ...submission }) => submission) };
}
