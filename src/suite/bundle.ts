/**
 * A bundle is an ordinary suite, written anew from a prepared one: for students, or for an autograder. It holds all
 * that judging needs and no solution. Nothing is copied from the instructor's own files but what is named here, so a
 * new key of the suite format stays out until it is added.
 */
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { type BundleWriter, unless } from '../core/format/format.js';
import { LANGUAGES } from '../core/languages/table.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Language, NamedFile } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import type { Limits, Test } from '../core/model/test.js';
import { kindOf, PART_KINDS } from '../core/registry.js';
import { stemOf } from '../core/text/path.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { isClean } from './reader.js';

/** Every test of `suite` goes in, hidden or not. `withheld` counts those that the caller has taken out. */
export function bundleFiles(suite: Suite, withheld: number): NamedFile[] {
  const files = new Map<string, NamedFile>();
  const add = (path: string, content: Uint8Array, executable?: boolean): string => {
    files.set(path, { path, content, executable });
    return path;
  };
  const addAll = (folder: string, some: readonly NamedFile[]): string[] | undefined => {
    for (const file of some) add(posix.join(folder, file.path), file.content, file.executable);
    return some.length > 0
      ? [...new Set(some.map((file) => posix.join(folder, file.path.split('/')[0] ?? '')))]
      : undefined;
  };
  const bundle: BundleWriter = {
    add,
    addFiles: (folder, some) =>
      some.length > 0
        ? Object.fromEntries(
            some.map((file) => [file.path, add(`${folder}/${file.path}`, file.content, file.executable)]),
          )
        : undefined,
    addProgram(program) {
      const folder = `judge/${stemOf(program.entry)}-${fingerprint(program.files).slice(0, 6)}`;
      addAll(folder, program.files);
      return folder;
    },
  };
  const { defaults } = suite;
  const tests = suite.tests.map((test, at) =>
    testSettings(suite, test, `tests/${at + 1}-${test.id.replace(/[^\w-]+/g, '-').slice(0, 60)}`, bundle),
  );
  const parts = PART_KINDS.flatMap(({ name, format }) =>
    Object.entries(
      format.write(
        suite.parts.filter(({ kind }) => kind === name),
        defaults.task,
      ),
    ),
  );
  // Conversion is left on where it changes nothing, to mend what a student's editor or git does to these files.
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
    points: suite.points,
    limits: limitSettings(defaults.limits),
    ...kindOf(defaults).format.writeDefault(defaults.task, bundle),
    ...Object.fromEntries(parts),
    groups: groupSettings(suite),
    verbatim,
    withheld,
    tests,
  };
  // Quoted, so that no text can be mistaken for YAML.
  add(
    'suite.yaml',
    Buffer.from(
      stringify(settings, {
        defaultStringType: 'QUOTE_DOUBLE',
        defaultKeyType: 'PLAIN',
        doubleQuotedAsJSON: true,
        aliasDuplicateObjects: false,
      }),
    ),
  );
  return [...files.values()];
}

function testSettings({ defaults }: Suite, test: Test, stem: string, bundle: BundleWriter): object {
  if (test.fault !== undefined) throw new JudgeError(`the test ${test.id} cannot be made: ${test.fault}`);
  return {
    name: test.id,
    hidden: unless(test.hidden, false),
    weight: unless(test.weight, 1),
    group: test.group,
    hint: test.hint?.text,
    'hint.pt-BR': test.hint?.['pt-BR'],
    args: unless(test.args, []),
    data: bundle.addFiles(`${stem}.data`, test.data),
    limits: unless(limitSettings(test.limits), limitSettings(defaults.limits)),
    ...kindOf(test).format.writeEntry(test, defaults.task, bundle, stem),
  };
}

function groupSettings({ groups, tests }: Suite): object | undefined {
  const used = new Set(tests.map((test) => test.group));
  const entries = groups
    .filter(({ name }) => used.has(name))
    .map(({ name, scoring, folder, requires }) => [
      name,
      { scoring, folder, requires: requires?.filter((other) => used.has(other)) },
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

/** Only what differs from aval's own table, so that the bundle follows that as it improves. */
function languageSettings(languages: readonly Language[]): object | undefined {
  if (fingerprint(languages) === fingerprint(LANGUAGES)) return undefined;
  const changes = (language: Language): object => {
    const known = LANGUAGES.find(({ id }) => id === language.id);
    const keys = (['title', 'extensions', 'flags', 'libs', 'build', 'run'] as const).filter(
      (key) => fingerprint(language[key]) !== fingerprint(known?.[key]),
    );
    return Object.fromEntries(keys.map((key) => [key, language[key]]));
  };
  return Object.fromEntries(languages.map((language) => [language.id, changes(language)]));
}
