/** Finds valid YAML that means something different from what its author intended. */

import { isAlias, isScalar, type ParsedNode, type Scalar } from 'yaml';
import type { Complaint } from '../../core/format/stated.js';
import { codePoint } from '../../core/text/visible.js';
import { lineAround, type Span } from './problems.js';

/** The keys whose values are text for a program or a person, rather than settings. */
export interface TextKeys {
  /** Every character and line break counts. */
  readonly verbatim?: readonly string[];
  /** Lines may be folded, but no words may be lost. */
  readonly prose?: readonly string[];
}

export interface Trap extends Complaint {
  readonly span: Span;
}

export interface FileContext {
  readonly text: string;
  readonly keys: TextKeys;
  /** The anchors that some alias refers to. */
  readonly usedAnchors: ReadonlySet<string>;
  /** How far a `|` block may be indented past its key. Any further spaces were probably meant as part of the text. */
  readonly blockStep: number;
}

export const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/;

const COMMENT = 'YAML reads "#" as the start of a comment';
const USE_A_BLOCK = 'write "|" after the colon, and the lines of the text under it';

export const UNDER_INDENTED: Complaint = {
  message: 'this line is indented less than the first line under "|"',
  advice: 'if the text starts with spaces, write "|2" and count them from two columns past the key',
};

export function oddSpace(character: string): Complaint {
  const code = codePoint(character);
  return {
    message: `${code === '00A0' ? 'a non-breaking space' : 'an unusual space'} (U+${code})`,
    advice: `type an ordinary space; if it is meant, write \\u${code} between double quotes`,
  };
}

export function quotingAdvice(typed: string): string {
  return typed.length > 60 ? 'put it between single quotes' : `quote it: '${typed.replaceAll("'", "''")}'`;
}

/** `key` is the node's key, if the node is a value in a map. */
export function findTrap(node: ParsedNode, key: Scalar.Parsed | undefined, context: FileContext): Trap | undefined {
  const { text, keys } = context;
  const verbatim = key !== undefined && keys.verbatim?.includes(key.source) === true;
  const prose = key !== undefined && keys.prose?.includes(key.source) === true;
  const misread = (message: string): Trap => {
    const span = typedValue(text, node, key);
    return { span, message, advice: quotingAdvice(text.slice(...span)) };
  };
  if (node.tag && node.tag !== 'tag:yaml.org,2002:str') return misread('YAML reads "!" as the start of a tag');
  if (isAlias(node)) return undefined;
  if ((verbatim || prose) && node.anchor && !context.usedAnchors.has(node.anchor)) {
    return misread('YAML reads "&" as the start of an anchor');
  }
  if (!isScalar(node)) {
    if (!verbatim && !prose) return undefined;
    if (node.flow) return misread('YAML reads this as a list or a map, not as text');
    return {
      span: spanOf(key),
      message: 'YAML reads what follows as a list or a map, not as text',
      advice: USE_A_BLOCK,
    };
  }
  if (node.type === 'PLAIN') {
    if ((verbatim || prose) && losesText(text, node, verbatim)) return misread(COMMENT);
    if (/^[“”‘’„].*[“”‘’]$/s.test(node.source) && !prose) {
      const advice = `type straight quotes, or if these are meant, ${quotingAdvice(node.source)}`;
      return { span: spanOf(node), message: 'curly quotes do not quote in YAML', advice };
    }
  }
  const odd = prose || node.type?.startsWith('QUOTE') ? -1 : text.slice(...spanOf(node)).search(ODD_SPACE);
  const oddAt = node.range[0] + odd;
  if (odd >= 0) return { span: [oddAt, oddAt + 1], ...oddSpace(text.charAt(oddAt)) };
  return verbatim ? findLayoutTrap(node, key, context) : undefined;
}

export function spanOf(node: ParsedNode): Span {
  return [node.range[0], node.range[1]];
}

/** The span from the start of a value to the end of its line, however YAML parsed it. */
export function typedValue(text: string, node: ParsedNode, key: Scalar.Parsed | undefined): Span {
  const from = key?.range[1] ?? node.range[0];
  const rest = text.slice(from, lineAround(text, from)[1]).trimEnd();
  const lead = key ? (/^\s*:\s*/.exec(rest)?.[0].length ?? 0) : 0;
  return [from + lead, from + rest.length];
}

/** Whether the value is inside `[ ]` or `{ }`, where other values may follow on the same line. */
export function endsInBrackets(text: string, node: ParsedNode): boolean {
  return /^ *[,\]}]/.test(text.slice(node.range[1], node.range[1] + 80));
}

/** How far a `|` block is indented past its key. Undefined if its header states the indentation. */
export function blockStepOf(text: string, node: Scalar.Parsed, key: Scalar.Parsed): number | undefined {
  if (node.type !== 'BLOCK_LITERAL') return undefined;
  const indent = /^\|[-+]?(?!\d)(?:[ \t].*)?\n(?: *\n)*( *)\S/.exec(text.slice(...spanOf(node)))?.[1]?.length;
  return indent === undefined ? undefined : indent - columnOf(text, key);
}

/**
 * Words after two spaces or a tab and a `#` are taken as a real comment. Anything else after a `#` may be lost data.
 */
function losesText(text: string, node: Scalar.Parsed, verbatim: boolean): boolean {
  if (!/[ \t#]/.test(text.charAt(node.range[1])) || endsInBrackets(text, node)) return false;
  const rest = text.slice(node.range[1], lineAround(text, node.range[1])[1]);
  if (!/^\s*#/.test(rest)) return false;
  if (node.source === '') return true;
  return verbatim ? !/^(\s{2,}|\t)# [^#]*\p{L}{2}[^#]*$/u.test(rest) : /^ #\S/.test(rest);
}

function findLayoutTrap(node: Scalar.Parsed, key: Scalar.Parsed, { text, blockStep }: FileContext): Trap | undefined {
  const span = spanOf(node);
  const isBlock = node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED';
  const lines = text
    .slice(...span)
    .trimEnd()
    .split('\n')
    .slice(isBlock ? 1 : 0);
  const breaksAreEscaped = node.type === 'QUOTE_DOUBLE' && lines.slice(0, -1).every((line) => line.endsWith('\\'));
  if (node.type !== 'BLOCK_LITERAL' && lines.length > 1 && !breaksAreEscaped) {
    return { span, message: 'YAML joins the lines of this text into one', advice: USE_A_BLOCK };
  }
  const lost = findLostLine(text, node, key, isBlock);
  if (lost) return lost;
  if (node.source === '' && !node.type?.startsWith('QUOTE')) {
    const advice = isBlock ? 'indent its lines past the key, or write "" for no text' : 'write "" for no text';
    return { span: spanOf(key), message: `"${key.source}" has no value`, advice };
  }
  if ((blockStepOf(text, node, key) ?? 0) <= blockStep) return undefined;
  return {
    span,
    message: 'the first line under "|" is indented further than usual, and YAML would drop its spaces',
    advice: 'to keep them, write "|2" and count them from two columns past the key; otherwise indent it less',
  };
}

/** YAML gives no error for a line that starts with "#" and is outside the text. It reads the line as a comment. */
function findLostLine(text: string, node: Scalar.Parsed, key: Scalar.Parsed, isBlock: boolean): Trap | undefined {
  if (!isBlock && (node.type !== 'PLAIN' || endsInBrackets(text, node))) return undefined;
  const from = isBlock ? node.range[1] : lineAround(text, key.range[1])[1] + 1;
  const skipped = !isBlock && node.range[0] >= from ? '(?:[^#\\n]*\\n)?' : '';
  const match = new RegExp(`^(?: *\\n)*?${skipped}( *)(#.*)`).exec(text.slice(from, from + 2000));
  const [all = '', indent = '', comment = ''] = match ?? [];
  const isBesideValue = !isBlock && node.source !== '' && indent.length > columnOf(text, node);
  if (indent.length <= columnOf(text, key) || isBesideValue) return undefined;
  const span = [from + all.length - comment.length, from + all.length] as const;
  return { span, ...(isBlock ? UNDER_INDENTED : { message: COMMENT, advice: USE_A_BLOCK }) };
}

function columnOf(text: string, node: Scalar.Parsed): number {
  return node.range[0] - lineAround(text, node.range[0])[0];
}
