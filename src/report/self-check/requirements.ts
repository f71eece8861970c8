/** Finds the tests that cannot run in a browser, whatever the student writes. */
import { isKnownLibrary } from '../../core/judge/missing-module.js';
import { toolsOf } from '../../core/languages/command.js';
import { exercisesOf } from '../../core/model/exercises.js';
import type { Language, NamedFile } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import type { Test } from '../../core/model/test.js';
import { programsOf } from '../../core/registry.js';
import { commentsAndStrings } from '../../core/source/search.js';
import { toText } from '../../core/text/bytes.js';
import { stemOf } from '../../core/text/path.js';
import type { Lack } from './content.js';

/** Only an import at the start of a line counts. An indented one may be optional. */
const IMPORT = /^(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

/** Whether the page's Python can take the place of this tool. */
export function isPython(tool: string): boolean {
  return /(^|\/)python(3(\.\d+)?)?$/.test(tool);
}

/** The suite's Python, if it allows one. */
export function pythonOf({ languages }: Pick<Suite, 'languages'>): Language | undefined {
  return languages.find(({ run: [tool = ''] }) => isPython(tool));
}

/** By test id. `modules` are those of the page's Python. */
export function findLacks(suite: Suite, modules: readonly string[]): Map<string, Lack> {
  const lacks = new Map<string, Lack>();
  for (const exercise of exercisesOf(suite)) {
    for (const test of exercise.tests) {
      const lack = lackOf(exercise, test, modules);
      if (lack) lacks.set(test.id, lack);
    }
  }
  return lacks;
}

/** The modules that these files import, and that are neither among them nor in `modules`. */
export function missingModules(files: readonly NamedFile[], modules: readonly string[]): string[] {
  const known = new Set([...modules, ...files.flatMap(({ path }) => path.split('/').map(stemOf))]);
  const imported = files
    .filter(({ path }) => path.endsWith('.py'))
    .flatMap(({ content }) => [...toText(content).replace(commentsAndStrings('python'), '').matchAll(IMPORT)])
    .flatMap(([, from, list = '']) => from ?? list.split(',').flatMap((name) => /\w+/.exec(name)?.[0] ?? []));
  return [...new Set(imported)].filter((name) => !known.has(name));
}

function lackOf(suite: Suite, test: Test, modules: readonly string[]): Lack | undefined {
  const python = pythonOf(suite);
  if (!python) return { kind: 'language', languages: suite.languages.map(({ title }) => title) };
  const programs = programsOf(test);
  const other = programs.find(({ language }) => !pythonOf({ languages: [language] }));
  if (other) return { kind: 'evaluator', language: other.language.title };
  const tools = [python, ...programs.map(({ language }) => language)].flatMap(toolsOf);
  const provided = suite.perLanguage?.get(python.id)?.provide ?? suite.provide;
  const imported = missingModules([...provided, ...programs.flatMap(({ files }) => files)], modules);
  // Any other unknown name may be a module that the student writes.
  const isLibrary = (name: string): boolean => isKnownLibrary('python', name);
  const name = tools.find((tool) => !isPython(tool))?.replace(/^python3-/, '') ?? imported.find(isLibrary);
  return name === undefined ? undefined : { kind: 'package', name };
}
