/** Diagnoses that need both a symptom in the run and its cause in the student's source. */
import type { Finding, SourcePlace } from '../model/finding.js';
import type { Program } from '../model/program.js';
import type { Test } from '../model/test.js';
import { findInCode, isCFamily, placeOf, readSources, type Site } from '../source/search.js';

const REDIRECTIONS = {
  stdin: /\bfreopen\s*\([^;]{0,200}\bstdin\s*\)|\bsys\.stdin\s*=\s*open\b|\bSystem\.setIn\s*\(\s*new\s+File/,
  stdout: /\bfreopen\s*\([^;]{0,200}\bstdout\s*\)|\bsys\.stdout\s*=\s*open\b/,
};

/** The languages whose stdout keeps text in a buffer when it is not a terminal, and how a program prints in them. */
const BUFFERED_PRINTS: Readonly<Record<string, RegExp>> = {
  c: /\b(printf|puts|putchar)\s*\(/,
  cpp: /\b(printf|puts|putchar)\s*\(|\bcout\b/,
  python: /\bprint\s*\(|\bstdout\.write\b/,
  haskell: /\b(putStr|putStrLn|print|printf)\b/,
};

/** Why a program that ended well printed nothing. */
export function explainSilence(program: Program, test: Test): Finding[] {
  const redirected = findRedirection(program, test, 'stdout');
  if (redirected.length > 0 || !['python', 'javascript'].includes(program.language.id)) return redirected;
  const [definition] = findInCode(program, /^(?:async )?(?:def|function) main\b/);
  const place = definition?.source.path === program.entry ? placeOf(definition) : undefined;
  // The whole text is searched, because a call can also stand inside a formatted string.
  const mentions = readSources(program).flatMap(({ text, code }) => [
    ...code.matchAll(/\bmain\b/g),
    ...text.matchAll(/\{[^{}\n]{0,80}\bmain\(/g),
  ]);
  return place && mentions.length === 1 ? [{ kind: 'never-called', place }] : [];
}

/** A line that connects stdin or stdout to a file, unless that is a file that the test gives or expects. */
export function findRedirection(program: Program, test: Test, stream: 'stdin' | 'stdout'): Finding[] {
  const given = [...test.data, ...test.outputFiles, ...program.files.filter((file) => file.provided)];
  const place = firstPlace(findInCode(program, REDIRECTIONS[stream]).filter((site) => isActive(program, site)));
  const target = place && /["']([^"']+)["']/.exec(place.code)?.[1];
  if (!place || !target || /^\/dev\//.test(target) || given.some(({ path }) => target.endsWith(path))) return [];
  return [{ kind: 'redirected', stream, place }];
}

/** `fflush(stdin)` drops the rest of a line only on Windows. That matters when a character or a line is read next. */
export function findInputFlush(program: Program): Finding[] {
  const readsTextNext = ({ source: { code, text, provided }, at }: Site): boolean => {
    // A `getchar()` whose value is not used only waits for a key.
    const next = code.slice(at).search(/\b(scanf|f?gets)\s*\(|[=(,]\s*getchar\s*\(/);
    return !provided && next >= 0 && !/^scanf\s*\(\s*(?!\s*"%\d*[c[])/.test(text.slice(at + next, at + next + 100));
  };
  const matters = isCFamily(program) && findInCode(program, /\bfflush\s*\(\s*stdin\s*\)/).some(readsTextNext);
  return matters ? [{ kind: 'windows-only', name: 'fflush(stdin)' }] : [];
}

/** For a program that was ended before it could empty its buffers. */
export function findLostOutput(program: Program): Finding[] {
  const prints = BUFFERED_PRINTS[program.language.id];
  if (!prints || findInCode(program, prints).length === 0) return [];
  const flushes = findInCode(program, /flush|Flush|\bendl\b|\bsetv?buf\b|hSetBuffering/).length > 0;
  return flushes || program.language.flags.includes('-u') ? [] : [{ kind: 'lost-output' }];
}

export function findSleep(program: Program): SourcePlace | undefined {
  return firstPlace(findInCode(program, /\b(u?sleep|nanosleep|sleep_for|setTimeout|setInterval)\s*\(|\bthreadDelay\b/));
}

export function hasVoidMain(program: Program): boolean {
  return program.language.id === 'c' && findInCode(program, /\bvoid\s+main\s*\(/).length > 0;
}

/** A format that ends in white space makes `scanf` wait for the next visible character, which a dialogue never sends. */
export function findWaitingScanf(program: Program): Finding[] {
  const waits = ({ source, at }: Site): boolean =>
    /^scanf\s*\(\s*"[^"\n]*( |\\n)"/.test(source.text.slice(at, at + 200));
  const place = isCFamily(program) && firstPlace(findInCode(program, /\bscanf\b/).filter(waits));
  return place ? [{ kind: 'scanf-waits', place }] : [];
}

function firstPlace(sites: readonly Site[]): SourcePlace | undefined {
  const site = sites.find(({ source }) => !source.provided);
  return site && placeOf(site);
}

/** True only when it is clear that no `if` and no `#if` leaves the line out. */
function isActive(program: Program, { source: { code }, at }: Site): boolean {
  const isDefined = (macro: string): boolean =>
    new RegExp(`(-D ?|#\\s*define\\s+)${macro}\\b`).test(
      [...program.language.flags, ...(program.language.build ?? []), code].join(' '),
    );
  const conditions: (boolean | undefined)[] = [];
  const before = code.slice(0, at);
  for (const [, word, macro = ''] of before.matchAll(
    /^[ \t]*#[ \t]*(ifdef|ifndef|if|elif|else|endif)\b[ \t]*(\w*)/gm,
  )) {
    const last = word?.startsWith('if') ? undefined : conditions.pop();
    // The compiler defines names such as _WIN32 and __linux__ by itself.
    const isKnown = word?.endsWith('def') && !macro.startsWith('_');
    if (word === 'else') conditions.push(last === undefined ? undefined : !last);
    else if (word !== 'endif') conditions.push(isKnown ? isDefined(macro) === (word === 'ifdef') : undefined);
  }
  const block = before.slice(-300).replace(/^[ \t]*#.*/gm, '');
  return conditions.every(Boolean) && !/\b(if|try)\b[^}]*$/.test(block);
}
