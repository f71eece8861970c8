/**
 * A bundle is an ordinary suite, written anew from a prepared one: for students, or for an autograder. It holds all
 * that judging needs and no solution. Nothing is copied from the instructor's own files but what is named here, so a
 * new key of the suite format stays out until it is added.
 */
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { LANGUAGES } from '../core/languages/table.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Limits } from '../core/model/limits.js';
import type { Language, NamedFile } from '../core/model/program.js';
import type { Comparison, Evaluator, Suite, Test } from '../core/model/suite.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { isClean } from './reader.js';

/** Puts a file in the bundle, and returns its path there. */
type Add = (path: string, content: Buffer, executable?: boolean) => string;

/** Every test of `suite` goes in, hidden or not. `withheld` counts those that the caller has taken out. */
export function bundleFiles(suite: Suite, withheld: number): NamedFile[] {
  const files = new Map<string, NamedFile>();
  const add: Add = (path, content, executable) => {
    files.set(path, { path, content, executable });
    return path;
  };
  const addAll = (folder: string, some: readonly NamedFile[]): string[] | undefined => {
    for (const file of some) add(posix.join(folder, file.path), file.content, file.executable);
    return some.length > 0
      ? [...new Set(some.map((file) => posix.join(folder, file.path.split('/')[0] ?? '')))]
      : undefined;
  };
  const { defaults, game, efficiency, interactor } = suite;
  const tests = suite.tests.map((test, at) =>
    testSettings(suite, test, `tests/${at + 1}-${test.id.replace(/[^\w-]+/g, '-').slice(0, 60)}`, add),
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
    ...(!game && !interactor && { compare: compareSettings(defaults.compare, add), view: defaults.view }),
    game: game && { ...game, efficiency },
    interactor: interactor && evaluatorSettings('program', interactor, add),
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

function testSettings({ defaults, interactor }: Suite, test: Test, stem: string, add: Add): object {
  const { task } = test;
  const unless = <T>(value: T, usual: T | undefined): T | undefined =>
    fingerprint(value) === fingerprint(usual) ? undefined : value;
  const addMap = (folder: string, some: readonly NamedFile[]): object | undefined =>
    some.length > 0
      ? Object.fromEntries(
          some.map((file) => [file.path, add(`${folder}/${file.path}`, file.content, file.executable)]),
        )
      : undefined;
  const common = {
    name: test.id,
    hidden: unless(test.hidden, false),
    weight: unless(test.weight, 1),
    group: test.group,
    hint: test.hint?.text,
    'hint.pt-BR': test.hint?.['pt-BR'],
    args: unless(test.args, []),
    data: addMap(`${stem}.data`, test.data),
    limits: unless(limitSettings(test.limits), limitSettings(defaults.limits)),
  };
  switch (task.kind) {
    case 'game':
      return { ...common, secret: task.secret };
    case 'interactive':
      return {
        ...common,
        inputFile: add(`${stem}.in`, task.input),
        outputFile: task.answer.length > 0 ? add(`${stem}.out`, task.answer) : undefined,
        interactor: unless(task.interactor, interactor) && {
          args: task.interactor.args,
          fullScore: task.interactor.fullScore,
        },
        compare: task.checker && evaluatorSettings('checker', task.checker, add),
      };
    case 'plain':
      return {
        ...common,
        inputFile: add(`${stem}.in`, task.input),
        outputFile: add(`${stem}.out`, task.expected),
        outputFiles: addMap(`${stem}.files`, task.outputFiles),
        compare: unless(task.compare, defaults.compare) && compareSettings(task.compare, add),
        view: unless(task.view, defaults.view),
      };
    case 'broken':
      throw new JudgeError(`the test ${test.id} cannot be made: ${task.reason}`);
  }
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

function compareSettings(comparison: Comparison, add: Add): object {
  return comparison.mode === 'checker' ? evaluatorSettings('checker', comparison.checker, add) : comparison;
}

/** Without its checker or interactor, a bundle could judge nothing. */
function evaluatorSettings(
  key: 'checker' | 'program',
  { program, protocol, args, fullScore, timeMs }: Evaluator,
  add: Add,
): object {
  const folder = `judge/${posix.parse(program.entry).name}-${fingerprint(program.files).slice(0, 6)}`;
  for (const file of program.files) add(`${folder}/${file.path}`, file.content, file.executable);
  return { [key]: folder, protocol, args, fullScore, time: timeMs && `${timeMs}ms` };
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
