/**
 * Searches the student's own source for the evidence that a diagnosis needs. It uses patterns, not the parser, which
 * would take longer to load than most failing tests take to run.
 */
import type { SourcePlace } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { once } from '../once.js';
import { toText } from '../text/bytes.js';
import { detach } from '../text/detach.js';
import { cellAt } from './cells.js';

export interface Source {
  readonly path: string;
  readonly provided: boolean;
  readonly text: string;
  /** `text` with spaces in place of its comments and strings. */
  readonly code: string;
}

/** A position in a source. */
export interface Site {
  readonly source: Source;
  readonly at: number;
}

const MAX_SOURCE_BYTES = 200_000;
const MAX_SITES = 50;

const STRING = /"(?:\\.|[^"\\\n])*"?/.source;
const QUOTED = /'(?:\\.|[^'\\\n])*'?/.source;
const CHARACTER = /'(?:\\.|[^'\\\n])'/.source;
const BLOCK = /\/\*[\s\S]*?(?:\*\/|$)/.source;
const NOT_CODE: Readonly<Record<string, readonly string[]>> = {
  python: ['#.*', `"""[^]*?(?:"""|$)`, `'''[^]*?(?:'''|$)`, STRING, QUOTED],
  javascript: ['//.*', BLOCK, STRING, QUOTED, '`[^`]*`'],
  java: ['//.*', BLOCK, '"""[^]*?(?:"""|$)', STRING, CHARACTER],
  cpp: ['//.*', BLOCK, '\\bR"\\([^]*?(?:\\)"|$)', STRING, CHARACTER],
  haskell: ['--.*', '\\{-[^]*?(?:-\\}|$)', STRING, CHARACTER],
  prolog: ['%.*', BLOCK, STRING, QUOTED],
};
const LIKE_C = ['//.*', BLOCK, STRING, CHARACTER];

const sources = new WeakMap<object, readonly Source[]>();

/** The program's source files, with those that the suite provides. */
export function readSources(program: Pick<Program, 'language' | 'files'>): readonly Source[] {
  const { id, extensions } = program.language;
  return once(sources, program, () =>
    program.files
      .filter(({ path }) => [...extensions, '.h', '.hpp'].some((extension) => path.toLowerCase().endsWith(extension)))
      .filter(({ content }) => content.length <= MAX_SOURCE_BYTES)
      .map(({ path, content, provided = false }) => {
        const text = toText(content);
        return { path, provided, text, code: text.replace(commentsAndStrings(id), blank) };
      }),
  );
}

/** Matches each comment and each string of a language. */
export function commentsAndStrings(language: string): RegExp {
  return new RegExp((NOT_CODE[language] ?? LIKE_C).join('|'), 'g');
}

/** Spaces in place of a text, with its line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The first matches of a pattern in the program's code. */
export function findInCode(program: Program, pattern: RegExp): Site[] {
  return readSources(program)
    .flatMap((source) =>
      Array.from(source.code.matchAll(new RegExp(pattern, 'gm')), ({ index: at }) => ({ source, at })),
    )
    .slice(0, MAX_SITES);
}

/** Undefined for a file that the suite provides. */
export function placeOf({ source, at }: Site): SourcePlace | undefined {
  return source.provided ? undefined : lineOf(source.path, source.text, source.text.slice(0, at).split('\n').length);
}

/** The line that a tool has named, if it is in one of the student's own files. */
export function reportedPlace(program: Program, reported: string, line: number): SourcePlace | undefined {
  const path = `/${reported.replaceAll('\\', '/')}`;
  if (/\/lib\/python|\/site-packages\/|\/node_modules\/|^\/+(usr|rustc)\//i.test(path)) return undefined;
  // Java and Valgrind report only the file's name. If two files have that name, it could be either.
  const [whole] = program.files.filter((each) => path.endsWith(`/${each.path}`)).sort(longestPathFirst);
  const byName = program.files.filter((each) => `/${each.path}`.endsWith(path));
  const file = whole ?? (byName.length === 1 ? byName[0] : undefined);
  return !file || file.provided ? undefined : lineOf(file.path, toText(file.content), line);
}

/** The first of these matches of a file and a line that is in the student's own files. */
export function firstOwnPlace(program: Program, frames: readonly RegExpMatchArray[]): SourcePlace | undefined {
  let place: SourcePlace | undefined;
  for (const [, path = '', line] of frames.slice(0, 200)) place ??= reportedPlace(program, path, Number(line));
  return place;
}

export function isCFamily({ language }: Pick<Program, 'language'>): boolean {
  return language.id === 'c' || language.id === 'cpp';
}

function longestPathFirst(a: { readonly path: string }, b: { readonly path: string }): number {
  return b.path.length - a.path.length;
}

export function lineOf(file: string, text: string, line: number): SourcePlace | undefined {
  const code = text.split('\n')[line - 1];
  const cell = cellAt(text, line);
  return code === undefined
    ? undefined
    : { file, line, code: detach(code.trim().slice(0, 200)), ...(cell && { cell }) };
}
