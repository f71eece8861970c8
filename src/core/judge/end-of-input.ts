/** Explains a read that found no input: either the input had ended, or another reader had taken it. */
import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { findInCode, placeOf, type Site } from '../source/search.js';
import type { Exception } from './traceback.js';

const READER = /\bnew\s+(?:java\.\w+\.)?(?:Scanner|InputStreamReader|BufferedInputStream)\s*\(\s*System\.in\b/;
const OTHER_SCANNER = /\bnew\s+(?:java\.util\.)?Scanner\s*\((?![^;]{0,200}System\.in\b)/;
const LOOP = /\b(for|while|do)\b/;
const MAX_CALL_DEPTH = 4;

export function diagnoseEndOfInput(stderr: string, exception: Exception | undefined, program: Program): Finding[] {
  const { id } = program.language;
  if (id === 'java') return exception ? diagnoseJava(stderr, exception, program) : [];
  const exhausted =
    (id === 'python' && exception?.name === 'EOFError' && exception.message === 'EOF when reading a line') ||
    (id === 'haskell' && /<stdin>: hGet\w+: end of file/.test(stderr));
  return exhausted ? [{ kind: 'input-exhausted' }] : [];
}

function diagnoseJava(stderr: string, { name, message, place }: Exception, program: Program): Finding[] {
  const inScanner = /java\.util\.NoSuchElementException.*\s+at (java\.base\/)?java\.util\.Scanner/.test(stderr);
  const scannerEnded = inScanner && /NoSuchElementException|ExceptionInInitializerError/.test(name);
  const readNull =
    (name.endsWith('NumberFormatException') && /^null$|null string/.test(message)) ||
    /readLine\(\)" is null/.test(message);
  // A Scanner can also read a string or a file, and then its end says nothing about the input.
  if (!(scannerEnded || readNull) || findInCode(program, OTHER_SCANNER).length > 0) return [];
  const made = findInCode(program, READER).filter((site) => !isAfterFailure(site, stderr));
  const readers = made.flatMap((site) => Array<Site>(timesRun(program, site)).fill(site));
  const second = readers[1];
  if (!second) return scannerEnded ? [{ kind: 'input-exhausted' }] : [];
  const secondPlace = placeOf(second);
  // The exception already shows its own line.
  return [{ kind: 'second-reader', place: secondPlace?.code === place?.code ? undefined : secondPlace }];
}

/** Whether a site is in `main`, outside any loop, and below the line at which `main` failed. */
function isAfterFailure(site: Site, stderr: string): boolean {
  const headers = headersAround(site);
  const failedAt = Number(/\.main\([^():]+:(\d+)\)/.exec(stderr)?.[1]);
  const isOnceInMain =
    headers.map(ownerOf).findLast(Boolean) === 'main' && !headers.some((header) => LOOP.test(header));
  return isOnceInMain && (placeOf(site)?.line ?? 0) > failedAt;
}

/** How often the code at a site can run, where 2 stands for more than once. */
function timesRun(program: Program, site: Site, depth = 0): number {
  const headers = headersAround(site);
  const owner = headers.map(ownerOf).findLast(Boolean);
  const inLoop = headers.some((header) => LOOP.test(header));
  const isStaticField = /\bstatic\b[^(]*(=|$)/.test(headers.at(-1) ?? '');
  if (!owner || owner === 'main' || isStaticField || depth === MAX_CALL_DEPTH) return inLoop ? 2 : 1;
  const calls = findInCode(program, new RegExp(`\\b${owner}\\s*\\((?![^(){};]*\\)\\s*(throws[^{;]*)?\\{)`)).slice(0, 3);
  const times = calls.reduce((total, call) => total + timesRun(program, call, depth + 1), 0);
  return Math.min(2, inLoop ? 2 * times : times);
}

/** The text before each `{` that is still open at a site, outermost first, and then the start of its own statement. */
function headersAround({ source: { code }, at }: Site): string[] {
  const headers: string[] = [];
  let [start, parentheses] = [0, 0];
  for (const { 0: sign, index } of code.slice(0, at).matchAll(/[{}();]/g)) {
    if (sign === '(' || sign === ')') parentheses += sign === '(' ? 1 : -1;
    else if (sign !== ';' || parentheses <= 0) {
      if (sign === '{') headers.push(code.slice(start, index).trim().slice(-300));
      if (sign === '}') headers.pop();
      start = index + 1;
    }
  }
  return [...headers, code.slice(start, at).trim().slice(-300)];
}

/** The method or the class that a header declares. */
function ownerOf(header: string): string | undefined {
  const [, type, method] = /\bclass\s+(\w+)|\b(\w+)\s*\([^()]*\)\s*(?:throws[\w\s.,]*)?$/.exec(header) ?? [];
  return type ?? (/^(if|for|while|switch|catch|try|synchronized)$/.test(method ?? '') ? undefined : method);
}
