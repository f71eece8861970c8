import { posix } from 'node:path';
import { bareCode } from '../languages/bare-code.js';
import { languageOf } from '../languages/table.js';
import type { Language, NamedFile } from '../model/program.js';

const TEST_FILE = /^tests?e?s?[_-]|[_.-](test|spec)s?$|.Tests?$/;

/**
 * The sources that could be the one to run. Each clue only rules files out, and no name but the suite's `entry` is
 * preferred: beside `lab.py`, a `main.py` is as likely to be an editor's template. More than one is for a person to settle.
 */
export function entryCandidates(
  sources: readonly NamedFile[],
  languages: readonly Language[],
  entry?: string,
): readonly NamedFile[] {
  const stem = (path: string): string => posix.parse(path).name;
  const withoutTests = sources.filter(({ path }) => !TEST_FILE.test(stem(path)));
  const clues: ((file: NamedFile) => boolean)[] = [
    (file) => file.path === entry,
    (file) => entry !== undefined && stem(file.path).toLowerCase() === stem(entry).toLowerCase(),
    (file) => file.path === '__main__.py',
    (file) => /\S/.test(file.content.toString()),
    (file) => withoutTests.includes(file),
    (file) => canStart(file, languageOf(file.path, languages)),
    (file) => !isUsedByAnother(file, withoutTests),
    (file) => canStart(file, languageOf(file.path, languages), withoutConditionals),
  ];
  return clues.reduce((left, clue) => {
    const kept = left.length > 1 ? left.filter(clue) : left;
    return kept.length > 0 ? kept : left;
  }, sources);
}

/** Whether it has a `main`, in a language that needs one. */
export function canStart(
  file: NamedFile,
  language: Language | undefined,
  narrow = (code: string): string => code,
): boolean {
  const marker = language?.mainMarker;
  return marker === undefined || new RegExp(marker, 'm').test(narrow(bareCode(file)));
}

/** C without what is between `#if` and `#endif`, where a module keeps the `main` of its own tests. */
export function withoutConditionals(code: string): string {
  let depth = 0;
  const isOutside = (line: string): boolean => {
    const directive = /^# *(if|endif)/.exec(line.trimStart())?.[1];
    if (directive) depth += directive === 'if' ? 1 : -1;
    return depth <= 0;
  };
  return code.split('\n').filter(isOutside).join('\n');
}

const namesUsed = new WeakMap<NamedFile, Set<string>>();

function isUsedByAnother(file: NamedFile, sources: readonly NamedFile[]): boolean {
  const { dir, name } = posix.parse(file.path);
  const module = name === '__init__' ? posix.basename(dir) : name;
  return sources.some((other) => other !== file && usedBy(other).has(module));
}

/** The words of a file's imports. Java needs none for a class beside it, so there every name counts. */
function usedBy(file: NamedFile): Set<string> {
  const lines = (): string[] =>
    file.content
      .toString()
      .split('\n')
      .filter((line) => /^(import|from)\b|\brequire ?\(|^\} from\b/.test(line.trimStart()));
  const words =
    namesUsed.get(file) ??
    new Set((/\.java$/i.test(file.path) ? bareCode(file) : lines().join(' ')).match(/[\p{L}\p{N}_-]+/gu));
  namesUsed.set(file, words);
  return words;
}
