/**
 * A bundle is an ordinary suite for students or for an autograder, written from a prepared suite. It has everything
 * that judging needs, and no solutions. Only what this file names is copied from the instructor's suite, so a new key
 * of the suite format is left out until it is added here.
 */
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { type BundleWriter, unless } from '../core/format/format.js';
import { LANGUAGES } from '../core/languages/table.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import { exercisesOf, inExercise, withoutExercise } from '../core/model/exercises.js';
import { MB } from '../core/model/limits.js';
import type { Language, NamedFile } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import type { Limits, Test, TestDraft } from '../core/model/test.js';
import { kindOf, PART_KINDS } from '../core/registry.js';
import { splitTop, stemOf } from '../core/text/path.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { MAX_YAML_BYTES } from '../node/yaml/read.js';
import { isClean } from './reader.js';

/** Includes every test of `suite`, hidden or not. `leftOut` are the hidden tests that the caller has removed. */
export function bundleFiles(suite: Suite, leftOut: readonly TestDraft[] = []): NamedFile[] {
  const bundles = exercisesOf(suite).flatMap((own) => {
    const id = own.exercise?.id;
    const withheld = own.withheldTests + leftOut.filter(({ exercise }) => exercise === id).length;
    return filesOfOne(own, withheld).map((file) => ({ ...file, path: inExercise(id, file.path) }));
  });
  if (!suite.exercises) return bundles;
  const { name, title, statement } = suite;
  const exercises = suite.exercises.map(({ exercise: { id, points } }) => ({ suite: id, points }));
  const settings = { format: 1, name, title, statement: topLevelOf('', statement), exercises };
  return [...statement, ...bundles, suiteFile(settings, 0)];
}

function filesOfOne(suite: Suite, withheld: number): NamedFile[] {
  const files = new Map<string, NamedFile>();
  const add = (path: string, content: Uint8Array, executable?: boolean): string => {
    files.set(path, { path, content, executable });
    return path;
  };
  const addAll = (folder: string, some: readonly NamedFile[]): string[] | undefined => {
    for (const file of some) add(posix.join(folder, file.path), file.content, file.executable);
    return topLevelOf(folder, some);
  };
  const bundle: BundleWriter = {
    add,
    addFiles(folder, some) {
      const entries = some.map(({ path, content, executable }) => [
        path,
        add(`${folder}/${path}`, content, executable),
      ]);
      return some.length > 0 ? Object.fromEntries(entries) : undefined;
    },
    addProgram(program) {
      const folder = `judge/${stemOf(program.entry)}-${fingerprint(program.files).slice(0, 6)}`;
      addAll(folder, program.files);
      return folder;
    },
  };
  const { defaults } = suite;
  const tests = suite.tests.map((test, at) =>
    testSettings(
      suite,
      test,
      `tests/${at + 1}-${withoutExercise(test.exercise, test.id)
        .replace(/[^\w-]+/g, '-')
        .slice(0, 60)}`,
      bundle,
    ),
  );
  const parts = PART_KINDS.flatMap(({ name, format }) => {
    const own = suite.parts.filter(({ kind }) => kind === name);
    return Object.entries(format.write(own, defaults.task));
  });
  // Text conversion stays on if it would change no file, so that it undoes changes by a student's editor or by git.
  const verbatim = [...files.values()].some((file) => !isClean(file.content)) || undefined;
  const settings = {
    format: 1,
    name: suite.name,
    title: suite.title,
    statement: addAll('', suite.statement),
    entry: suite.entry,
    languages: languageSettings(suite.languages),
    starter: addAll('starter', suite.starter),
    provide: addAll('provided', suite.provide),
    perLanguage:
      suite.perLanguage &&
      Object.fromEntries(
        [...suite.perLanguage].map(([id, { entry, provide }]) => [
          id,
          { entry, provide: addAll(`provided-${id}`, provide) },
        ]),
      ),
    points: suite.points,
    limits: limitSettings(defaults.limits),
    ...kindOf(defaults).format.writeDefault?.(defaults.task, bundle),
    ...Object.fromEntries(parts),
    groups: groupSettings(suite),
    verbatim,
    withheld,
    tests,
  };
  return [...files.values(), suiteFile(settings, tests.length)];
}

function topLevelOf(folder: string, files: readonly NamedFile[]): string[] | undefined {
  const topLevel = new Set(files.map((file) => posix.join(folder, splitTop(file.path)[0])));
  return files.length > 0 ? [...topLevel] : undefined;
}

function suiteFile(settings: object, tests: number): NamedFile {
  // Strings are quoted, so that no text is read as YAML syntax.
  const yaml = stringify(settings, {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
  });
  if (Buffer.byteLength(yaml) > MAX_YAML_BYTES) {
    const size = `larger than the limit of ${MAX_YAML_BYTES / MB} MB`;
    throw new InputError(`with ${tests} tests, the bundle's suite file would be ${size}. Use fewer tests`);
  }
  return { path: 'suite.yaml', content: Buffer.from(yaml) };
}

function testSettings({ defaults }: Suite, test: Test, stem: string, bundle: BundleWriter): object {
  if (test.fault !== undefined) throw new JudgeError(`the test ${test.id} cannot be made: ${test.fault}`);
  return {
    name: withoutExercise(test.exercise, test.id),
    hidden: unless(test.hidden, false),
    weight: unless(test.weight, 1),
    group: test.group && withoutExercise(test.exercise, test.group),
    hint: test.hint?.text,
    'hint.pt-BR': test.hint?.['pt-BR'],
    args: unless(test.args, []),
    data: bundle.addFiles(`${stem}.data`, test.data),
    limits: unless(limitSettings(test.limits), limitSettings(defaults.limits)),
    ...kindOf(test).format.writeEntry(
      test,
      test.task.kind === defaults.task.kind ? defaults.task : undefined,
      bundle,
      stem,
    ),
  };
}

function groupSettings({ groups, tests, exercise }: Suite): object | undefined {
  const ownName = (name: string): string => withoutExercise(exercise?.id, name);
  const used = new Set(tests.map((test) => test.group));
  const entries = groups
    .filter(({ name }) => used.has(name))
    .map(({ name, scoring, folder, requires }) => [
      ownName(name),
      { scoring, folder, requires: requires?.filter((other) => used.has(other)).map(ownName) },
    ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function limitSettings(limits: Limits): object {
  return {
    time: `${limits.cpuMs}ms`,
    wall: `${limits.wallMs}ms`,
    memory: `${limits.memoryKb}KB`,
    output: `${limits.outputBytes}B`,
  };
}

/** Writes only what differs from aval's built-in languages, so that the bundle gets later improvements to them. */
function languageSettings(languages: readonly Language[]): object | undefined {
  if (!unless(languages, LANGUAGES)) return undefined;
  const changes = (language: Language): object => {
    const known = LANGUAGES.find(({ id }) => id === language.id);
    const keys = ['title', 'extensions', 'flags', 'libs', 'build', 'run'] as const;
    return Object.fromEntries(keys.map((key) => [key, unless(language[key], known?.[key])]));
  };
  return Object.fromEntries(languages.map((language) => [language.id, changes(language)]));
}
