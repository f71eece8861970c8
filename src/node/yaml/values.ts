import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { quote } from '../../core/format/stated.js';
import { lineNumber, type Problem, type Span, type YamlText } from './problems.js';
import { blockStepOf, endsInBrackets, findTrap, quotingAdvice, spanOf, type TextKeys, typedValue } from './traps.js';

/** A value and its position in the file. Every scalar is the text that was typed. A key with no value has null. */
export interface Located {
  readonly span: Span;
  readonly keySpan?: Span;
  readonly content: string | null | readonly Located[] | Map<string, Located>;
  /** The text is under `|-`, which asks for no final newline. */
  readonly stripped?: boolean;
  readonly quoted?: boolean;
  /** A key inside `{ }` with no colon. Usually it is the end of a value that contained a comma. */
  readonly lacksColon?: boolean;
  /** A problem was reported here, so the content is not to be used. */
  faulty?: boolean;
  /** The approximate memory that the value takes after its aliases are expanded. */
  readonly size: number;
}

const NODE_SIZE = 32;
const MAX_EXPANDED_SIZE = 64 * 2 ** 20;

/** Resolves aliases, and reports repeated keys and misread text. Undefined when the aliases grow past the limit. */
export function locateValues(
  root: ParsedNode,
  source: YamlText,
  options: { readonly keys: TextKeys; readonly invalidOffsets: ReadonlySet<number>; readonly problems: Problem[] },
): Located | undefined {
  const { text } = source;
  const context = { text, keys: options.keys, ...scanFile(root, text) };
  const anchors = new Map<string, Located>();
  let aliasedSize = 0;

  const fault = (span: Span, message: string, advice?: string): Located => {
    options.problems.push({ source, span, message, advice });
    return { span, content: null, faulty: true, size: NODE_SIZE };
  };

  const locate = (node: ParsedNode, key?: Scalar.Parsed): Located => {
    const span = spanOf(node);
    if (options.invalidOffsets.has(span[0])) return { span, content: null, faulty: true, size: NODE_SIZE };
    const trap = findTrap(node, key, context);
    const located = trap ? fault(trap.span, trap.message, trap.advice) : locateContent(node, key);
    if (node.anchor) anchors.set(node.anchor, located);
    return located;
  };

  const locateContent = (node: ParsedNode, key?: Scalar.Parsed): Located => {
    const span = spanOf(node);
    if (isMap(node)) return locateMap(node);
    if (isSeq(node))
      return collection(
        span,
        node.items.map((item) => locate(item)),
      );
    if (isScalar(node)) {
      const stripped = /^[|>]\d?-/.test(text.slice(span[0], span[0] + 3));
      const content = node.type === 'PLAIN' && node.source === '' ? null : node.source;
      const quoted = node.type !== 'PLAIN' || node.tag !== undefined;
      return { span, stripped, quoted, content, size: NODE_SIZE + node.source.length };
    }
    const target = anchors.get(node.source);
    if (!target) {
      const typed = key && !endsInBrackets(text, node) ? typedValue(text, node, key) : span;
      return fault(typed, 'YAML reads "*" as the start of an alias', quotingAdvice(text.slice(...typed)));
    }
    const wasWithinLimit = aliasedSize <= MAX_EXPANDED_SIZE;
    aliasedSize += target.size;
    if (!wasWithinLimit || aliasedSize <= MAX_EXPANDED_SIZE) return { ...target, span, keySpan: undefined };
    return fault(span, 'the aliases in this file expand past the limit of 64 MB', 'use fewer aliases of aliases');
  };

  const locateMap = (map: YAMLMap.Parsed): Located => {
    const fields = new Map<string, Located>();
    for (const { key, value } of map.items) {
      if (!isScalar(key)) {
        fault(key ? spanOf(key) : spanOf(map), 'a key must be plain text', 'put it between single quotes');
        continue;
      }
      const keySpan = spanOf(key);
      const field = value
        ? locate(value, key)
        : { span: keySpan, content: null, lacksColon: map.flow, size: NODE_SIZE };
      const first = fields.get(key.source)?.keySpan;
      if (!first) fields.set(key.source, { ...field, keySpan });
      else if (value && options.problems.length < 1000) {
        const message = `the key ${quote(key.source)} is repeated: it is also on line ${lineNumber(text, first[0])}`;
        fault(keySpan, message, 'remove one; if a new item of a list starts here, put "- " before it');
      }
    }
    return collection(spanOf(map), fields);
  };

  const located = locate(root);
  return aliasedSize > MAX_EXPANDED_SIZE ? undefined : located;
}

function collection(span: Span, content: Located[] | Map<string, Located>): Located {
  return { span, content, size: [...content.values()].reduce((sum, item) => sum + item.size, NODE_SIZE) };
}

function scanFile(root: ParsedNode, text: string): { usedAnchors: Set<string>; blockStep: number } {
  const usedAnchors = new Set<string>();
  let blockStep = 4;
  const look = (node: ParsedNode | null, key?: ParsedNode): void => {
    if (isAlias(node)) usedAnchors.add(node.source);
    else if (isSeq(node)) for (const item of node.items) look(item);
    else if (isMap(node)) for (const pair of node.items) look(pair.value, pair.key);
    else if (node && isScalar(key)) blockStep = Math.min(blockStep, blockStepOf(text, node, key) ?? blockStep);
  };
  look(root);
  return { usedAnchors, blockStep: Math.max(2, blockStep) };
}
