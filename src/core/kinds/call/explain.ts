/** Explains the usual ways in which a call does not fit the student's code. */

import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../../host.js';
import { findMissing } from '../../judge/missing-module.js';
import type { Finding, SourcePlace } from '../../model/finding.js';
import type { Program } from '../../model/program.js';
import { parserFor } from '../../source/parse.js';
import { findInCode, placeOf, readSources, reportedPlace } from '../../source/search.js';
import { decode } from '../../text/decode.js';
import { suggest } from '../../text/suggest.js';
import { defines } from './languages/language.js';
import { blanked } from './languages/statements.js';
import type { CallFinding } from './model.js';
import type { CallResult } from './result.js';
import { partsOf, type Value } from './value.js';

/** How the compilers and the runtimes say it. The first group is the name. */
const MISSING = [
  /^NameError: name '(.+?)' is not defined/,
  /^AttributeError: (?!'NoneType').* has no attribute '(.+?)'/,
  /^ImportError: cannot import name '(.+?)'/,
  /^ReferenceError: (\S+) is not defined/,
  /^TypeError: (?:.*\.)?(\S+) is not a (?:function|constructor)/,
  /^cannot find symbol\n +symbol: +\w+ ([^\s(]+)/m,
  /^(?:implicit declaration of|call to undeclared) function [‘'](.+?)[’']/m,
  /^[‘'](.+?)[’'] (?:was not declared in this scope|undeclared)/m,
  /^use of undeclared identifier '(.+?)'/m,
  /\bno member named [‘'](.+?)[’']/,
  /^undefined reference to [`‘'](?:\w+::)*(\w+)/m,
];
const WRONG_COUNT = [
  /^TypeError: (?:\S+\.)?(\S+)\(\) (?:takes (?:from |no |\d)|missing \d+ required positional)/,
  /^(?:method|constructor) (\S+) in .*(?:\n .*)*argument lists differ in length/m,
  /^no suitable \w+ found for ([^\s(]+)(?![\s\S]*mismatch)[\s\S]*differ in length/,
  /^no matching function for call to [‘'](?:\w+::)*(\w+)\(.*(?:\n +candidate expects.*)+$/,
  /^too (?:many|few) arguments to function [‘'](?:[^(\n]*[ :*&])?([^\s(]+?)[(’']/m,
];
const NAME = '[\\p{L}_$][\\p{L}\\p{N}_$]*';
const MAX_SKIPPED = 2;

/** `error` is a compiler's message about the call, or an exception that the call itself raised. */
export function explainMisfit(error: string, program: Program, call: string): CallFinding | undefined {
  const nameIn = (patterns: readonly RegExp[]): string | undefined =>
    patterns.map((pattern) => pattern.exec(error)?.[1]).find((name) => name && new RegExp(`^${NAME}$`, 'u').test(name));
  const [missing, miscounted] = [nameIn(MISSING), nameIn(WRONG_COUNT)];
  if (miscounted) return { kind: 'wrong-parameters', name: miscounted, place: definitionOf(program, miscounted) };
  if (!missing || !call.includes(missing)) return undefined;
  const place = definitionOf(program, missing);
  if (place) return { kind: 'missing-function', name: missing, place };
  const words = readSources(program).flatMap(({ code }) => code.match(new RegExp(NAME, 'gu')) ?? []);
  const others = [...new Set(words)].filter((word) => !call.includes(word) || missing.includes(word));
  const similar = suggest(
    missing,
    others.filter((word) => word !== missing),
  );
  const near = similar === undefined ? undefined : definitionOf(program, similar);
  return { kind: 'missing-function', name: missing, ...(near && { similar, place: near }) };
}

/** No student is asked to define `True` or `null`. A call that lacks such a word was written for another language. */
export function isOtherLanguage(cause: CallFinding | undefined): boolean {
  return (
    cause?.kind === 'missing-function' && /^(True|False|None|true|false|null|NULL|nullptr|undefined)$/.test(cause.name)
  );
}

function definitionOf(program: Program, name: string): SourcePlace | undefined {
  const word = `(?<![\\w$.])${name.replaceAll('$', '\\$')}`;
  const pattern = `\\b(def|function|class|struct|const|let|var)\\s+${word}(?![\\w$])|${word}\\s*\\([^(){};]*\\)[\\w\\s,]*\\{`;
  return findInCode(program, new RegExp(pattern)).map(placeOf).find(Boolean);
}

/**
 * JavaScript lets a call have any number of arguments, and so does C for a function with `()`. So this is looked for only
 * after a test has failed.
 */
export async function findWrongCount(support: SupportFiles, { program, call }: CallResult): Promise<CallFinding[]> {
  const { id } = program.language;
  const name =
    id === 'c'
      ? miscountedInC(program, call)
      : id === 'javascript' && (await miscountedInJavaScript(support, program, call));
  return name ? [{ kind: 'wrong-parameters', name, place: definitionOf(program, name) }] : [];
}

function miscountedInC(program: Program, call: string): string | undefined {
  const names = blanked(call).match(/\b[a-z_]\w*(?=\s*\(\s*[^\s)])/gi);
  return names?.find((name) => defines(program, `\\b${name}\\s*\\(\\s*\\)\\s*\\{`));
}

async function miscountedInJavaScript(
  support: SupportFiles,
  program: Program,
  call: string,
): Promise<string | undefined> {
  const parse = await parserFor(support, 'call.js');
  const text = readSources(program).find(({ path }) => path === program.entry)?.text ?? '';
  const typesIn = (list: Node | null): string[] =>
    (list?.namedChildren ?? []).map(({ type }) => type).filter((type) => type !== 'comment');
  const calls = parse?.(call, (root) =>
    root.descendantsOfType('call_expression').map((node) => ({
      name: node.childForFieldName('function')?.text ?? '',
      given: typesIn(node.childForFieldName('arguments')),
    })),
  );
  const parameters = parse?.(text, (root) =>
    root.descendantsOfType(['function_declaration', 'variable_declarator']).flatMap((node) => {
      const own = node.childForFieldName('value') ?? node;
      const list = own.childForFieldName('parameter') ? ['identifier'] : typesIn(own.childForFieldName('parameters'));
      const isFixed = /function/.test(own.type) && !list.includes('rest_pattern') && !/\barguments\b/.test(own.text);
      return isFixed ? { name: node.childForFieldName('name')?.text, list } : [];
    }),
  );
  const wrong = calls?.find(({ name, given }) => {
    const list = parameters?.find((each) => each.name === name)?.list;
    if (!list || given.includes('spread_element')) return false;
    return given.length > list.length || given.length < list.filter((type) => type !== 'assignment_pattern').length;
  });
  return wrong?.name;
}

/** Whether the call printed the numbers and words of the expected value. With `alone`, it printed no others. */
export function printsValue(printed: Uint8Array, expected: Value, alone: boolean): boolean {
  const wordsIn = (text: string): string[] =>
    (text.toLowerCase().match(/-?\d+(\.\d+)?|\p{L}+/gu) ?? []).map((word) =>
      /\d/.test(word) ? String(Number(word)) : word,
    );
  const wanted = [...partsOf(expected)].flatMap((part) =>
    wordsIn('text' in part ? part.text : part.type === 'boolean' ? String(part.isTrue) : ''),
  );
  const got = wordsIn(decode(printed));
  const all = new Set(got);
  return wanted.length > 0 && (alone ? wanted.join() === got.join() : wanted.every((word) => all.has(word)));
}

/** The skipped statements that may be why a call failed: those that set a name that it needed, and imports. */
export function findSkipped({ skipped, program, raised }: CallResult, failedCode = ''): Finding[] {
  const [, missing] = /(?:name '|^)([^\s']+)'? is not defined/.exec(raised?.message ?? '') ?? [];
  const used: readonly string[] = missing ? [missing] : (failedCode.match(new RegExp(NAME, 'gu')) ?? []);
  const causes = skipped.flatMap(({ file, line, error, names }) => {
    const place = reportedPlace(program, file, Number(line));
    const isImport = error !== '' && /\b(import|require)\b/.test(place?.code ?? '');
    const isCause = isImport || used.some((name) => names.includes(name));
    return place && isCause ? { kind: 'skipped-statement' as const, place, error } : [];
  });
  return causes.slice(0, MAX_SKIPPED).flatMap((cause) => [cause, ...findMissing(cause.error, program)]);
}
