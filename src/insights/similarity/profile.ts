/** Turns the code of one submission into grams. A gram is the hash of a few tokens in a row. */
import type { SupportFiles } from '../../core/host.js';
import { sum } from '../../core/score/points.js';
import { grammarOf, parserFor } from '../../core/source/parse.js';
import { plainName } from '../../core/upload/names.js';
import { findDeadCode } from './dead-code.js';
import { gramsOf, MIN_GRAMS } from './grams.js';
import { languageNumberOf } from './languages.js';
import type { CodeFile } from './model.js';
import { copySyntax, definedNames, type Syntax } from './syntax.js';
import { tokensOf } from './tokens.js';

export interface Profile {
  /** For each token, the gram that starts at it. It is 0 near the end of a function, where no gram fits. */
  readonly grams: Uint32Array;
  /** For each token, its line, counted as in a `Match`. */
  readonly lines: Uint32Array;
  /** The names of its functions and classes, and of those that were left out because nothing uses them. */
  readonly defined: readonly string[];
  readonly unused: readonly string[];
  /** The files that the parser gave up on. */
  readonly unparsed: readonly string[];
}

/** Enough for 256 KB of real code. Garbled C++ needs about 30 KB of memory for each step. */
const MAX_STEPS = 6000;

interface ParsedFile {
  readonly syntax: Syntax;
  readonly language: number;
  readonly firstLine: number;
}

/** The functions and classes in `required` are kept even if nothing uses them. With `'all'`, all the code is kept. */
export async function profileOf(
  support: SupportFiles,
  files: readonly CodeFile[],
  required: ReadonlySet<string> | 'all',
): Promise<Profile> {
  const { parsed, unparsed } = await parseFiles(support, files);
  const trees = parsed.map(({ syntax }) => syntax);
  const defined = definedNames(trees);
  const keeping = (roots: Iterable<string> | undefined): Profile => {
    const { nodes, unused } = roots ? findDeadCode(trees, defined, roots) : { nodes: new Set<Syntax>(), unused: [] };
    return { ...sequenceOf(parsed, nodes), defined: [...defined], unused, unparsed };
  };
  // Tests may call a program's functions or read its variables. Then little of it is reached from its own start.
  for (const roots of required === 'all' ? [] : [required, defined]) {
    const profile = keeping(roots);
    if (profile.grams.filter(Boolean).length >= MIN_GRAMS) return profile;
  }
  return keeping(undefined);
}

async function parseFiles(
  support: SupportFiles,
  files: readonly CodeFile[],
): Promise<{ parsed: ParsedFile[]; unparsed: string[] }> {
  const parsed: ParsedFile[] = [];
  const unparsed: string[] = [];
  const hasCpp = files.some(({ path }) => grammarOf(plainName(path)) === 'cpp');
  let firstLine = 0;
  for (const { path, text } of files) {
    const language = languageNumberOf(path);
    const name = plainName(path);
    const parse = await parserFor(support, hasCpp ? name.replace(/\.h$/, '.hpp') : name);
    const syntax = parse?.(text, (root) => copySyntax(root, text), MAX_STEPS);
    if (syntax && language !== undefined) parsed.push({ syntax, language, firstLine });
    else unparsed.push(path);
    firstLine += text.split('\n').length;
  }
  return { parsed, unparsed };
}

function sequenceOf(files: readonly ParsedFile[], dead: ReadonlySet<Syntax>): Pick<Profile, 'grams' | 'lines'> {
  const parts = files.map((file) => ({ ...file, lists: tokensOf(file.syntax, dead) }));
  const count = sum(parts.flatMap(({ lists }) => lists.map(({ length }) => length)));
  const [grams, lines] = [new Uint32Array(count), new Uint32Array(count)];
  let next = 0;
  for (const { syntax, language, firstLine, lists } of parts) {
    const lineAt = lineTable(syntax.text);
    for (const tokens of lists) {
      grams.set(gramsOf(tokens, language), next);
      for (const { at } of tokens) lines[next++] = firstLine + (lineAt[at] ?? 0);
    }
  }
  return { grams, lines };
}

/** For each offset in the text, its line. */
function lineTable(text: string): Uint32Array {
  const table = new Uint32Array(text.length + 1);
  let start = 0;
  for (const [line, { length }] of text.split('\n').entries()) {
    table.fill(line, start, start + length + 1);
    start += length + 1;
  }
  return table;
}
