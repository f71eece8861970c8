import { Composer, type CST, type Document, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import { lineAround, type Problem, type YamlText } from './problems.js';
import { ODD_SPACE, oddSpace, quotingAdvice, UNDER_INDENTED } from './traps.js';

const MAX_DEPTH = 64;

/** A file with more syntax errors than this is not YAML at all, so parsing stops. */
const MAX_ERRORS = 200;

export interface Syntax {
  /** Undefined if the errors make the structure unreliable. */
  readonly root?: ParsedNode | null;
  /** The start offsets of the values that were reported as errors. Those values must not be used. */
  readonly invalidOffsets: ReadonlySet<number>;
}

/**
 * Parses one document, and reads every scalar as a string. The most common errors affect only one value. Such a value
 * is reported and replaced by filler of the same length, so that the rest of the file can still be checked.
 */
export function parseSyntax(source: YamlText, problems: Problem[]): Syntax {
  const invalidOffsets = new Set<number>();
  let text = replaceOddSpaces(source, problems);
  for (;;) {
    const documents = compose(text);
    if (typeof documents === 'number') {
      problems.push({ source, span: [documents, documents + 1], message: `nested more than ${MAX_DEPTH} levels deep` });
      return { invalidOffsets };
    }
    const [first, ...others] = documents;
    const errors = documents.flatMap((document) => document.errors).slice(0, MAX_ERRORS);
    const explained = errors.map((error) => explain(error, source, text));
    const recoverable = explained.filter(({ recoverable, span }) => recoverable && !invalidOffsets.has(span[0]));
    // Each round parses the whole file again, so a long file gets fewer rounds.
    const mayRetry = invalidOffsets.size < MAX_ERRORS && invalidOffsets.size * text.length < 2 ** 22;
    if (recoverable.length > 0 && mayRetry) {
      for (const problem of recoverable) {
        const [start, end] = problem.span;
        if (!invalidOffsets.has(start)) problems.push(problem);
        invalidOffsets.add(start);
        text = text.slice(0, start) + 'x'.repeat(end - start) + text.slice(end);
      }
      continue;
    }
    // After an error in the structure, most later errors are caused by the first one.
    const [fault] = explained.sort((a, b) => a.span[0] - b.span[0]);
    if (fault) problems.push(fault, ...explained.filter((other) => other !== fault && other.message === TAB));
    const second = others.find(({ contents }) => contents && contents.range[1] > contents.range[0])?.range[0];
    if (second !== undefined && !fault) {
      const advice = 'remove this line, or indent it if it is part of a text';
      problems.push({ source, span: [second, second + 3], message: 'a second YAML document starts here', advice });
    }
    return fault || second !== undefined ? { invalidOffsets } : { root: first?.contents ?? null, invalidOffsets };
  }
}

/** The documents, or the offset at which the nesting became too deep. */
function compose(text: string): Document.Parsed[] | number {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) return parser.offset - 1;
    if (tokens.length > MAX_ERRORS && tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  // The library's own search for repeated keys takes quadratic time.
  return [...new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens, true, text.length)];
}

/** Text pasted from a web page is often indented with special spaces, which YAML treats as ordinary characters. */
function replaceOddSpaces(source: YamlText, problems: Problem[]): string {
  if (!ODD_SPACE.test(source.text)) return source.text;
  return source.text.replace(/^(?:[^\S\n]|-)*(?:[\w-]+:[^\S\n]*)?/gm, (lead: string, offset: number) => {
    const at = lead.search(ODD_SPACE);
    if (at < 0) return lead;
    problems.push({ source, span: [offset + at, offset + at + 1], ...oddSpace(lead.charAt(at)) });
    return lead.replace(new RegExp(ODD_SPACE, 'g'), ' ');
  });
}

const TAB = 'a tab is used to indent';
const KEY_AND_VALUE = /^( *(?:- +)*[\w-]+:[ \t]+)(\S.*)$/;
const NEEDS_QUOTES = /^[@`%,\]}*&!]|^[-?](\s|$)|^[|>](?![-+\d]*\s*(#|$))|^[^[{#"'].*:(\s|$)|^(["']).*\4\s*[^\s#]/;

function explain(error: YAMLError, source: YamlText, text: string): Problem & { readonly recoverable?: boolean } {
  const at = Math.min(error.pos[0], Math.max(0, text.trimEnd().length - 1));
  const [start, end] = lineAround(text, at);
  const line = text.slice(start, end).trimEnd();
  const indent = line.length - line.trimStart().length;
  const tab = line.slice(0, indent).indexOf('\t');
  if (tab >= 0 || error.code === 'TAB_AS_INDENT') {
    const tabAt = tab >= 0 ? start + tab : at;
    return { source, span: [tabAt, tabAt + 1], message: TAB, advice: 'YAML allows only spaces here' };
  }
  if (isUnderBlock(text, start, indent)) return { source, span: [start + indent, end], ...UNDER_INDENTED };
  const [, key = '', value = ''] = KEY_AND_VALUE.exec(line) ?? [];
  if (NEEDS_QUOTES.test(value) || (/^[[{]/.test(value) && /[\]}]\s*[^\s#,\]}][^\]}]*$/.test(value))) {
    const message = 'YAML cannot read this value without quotes';
    const span = [start + key.length, start + line.length] as const;
    return { source, span, message, advice: quotingAdvice(value), recoverable: true };
  }
  const advice = /^[\s-]*[\w-]+:\S/.test(line)
    ? 'put a space after the colon'
    : error.code === 'BAD_DQ_ESCAPE'
      ? 'between single quotes, a backslash is only a backslash'
      : 'check the indentation, quotes and brackets here and just above; text of several lines goes under "|"';
  return { source, span: [at, Math.max(at + 1, error.pos[1])], message: `not valid YAML: ${error.message}`, advice };
}

/** Whether a line is indented less than the first line of the `|` block above it, but more than the block's key. */
function isUnderBlock(text: string, lineStart: number, indent: number): boolean {
  const above = text.slice(Math.max(0, lineStart - 20_000), lineStart).split('\n');
  const header = above.findLastIndex((line) => /:\s+[|>][-+]?\s*(#.*)?$/.test(line));
  const keyColumn = above[header]?.search(/[^\s-]/) ?? indent;
  const indents = above.slice(header + 1).flatMap((line) => (line.trim() ? [line.search(/\S/)] : []));
  return indent > keyColumn && indents.every((other) => other > keyColumn) && (indents[0] ?? 0) > indent;
}
