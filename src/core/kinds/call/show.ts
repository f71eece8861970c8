import { detach } from '../../text/detach.js';
import type { Step, Value } from './value.js';

const WORDS: Readonly<Record<string, readonly [none: string, yes: string, no: string]>> = {
  python: ['None', 'True', 'False'],
  c: ['NULL', 'true', 'false'],
};
/** How many items are shown on each side of the one that differs. */
const NEIGHBOURS = 3;

/** A value on one line, much as it is written in the student's language. It ends in `…` if it is longer than `most`. */
export function show(value: Value, language: string, most: number, steps: readonly Step[] = []): string {
  let text = '';
  for (const piece of piecesOf(value, language, steps)) {
    text += piece;
    if (text.length > most) return detach(`${[...text.slice(0, most)].slice(0, -1).join('')}…`);
  }
  return detach(text);
}

/** The whole value if it fits. Otherwise, only the part to which the steps lead. */
export function showNear(value: Value, steps: readonly Step[], language: string, most: number): string {
  const whole = show(value, language, most);
  return whole.endsWith('…') ? show(value, language, most, steps) : whole;
}

function* piecesOf(value: Value, language: string, [step, ...further]: readonly Step[] = []): Generator<string> {
  const [none, yes, no] = WORDS[language] ?? ['null', 'true', 'false'];
  if (value.type === 'null') yield none;
  else if (value.type === 'boolean') yield value.isTrue ? yes : no;
  else if (value.type === 'other') yield `<${value.name}>`;
  else if ('text' in value) yield value.type === 'text' ? JSON.stringify(value.text) : value.text;
  else if ('items' in value) {
    const at = typeof step === 'number' ? step : -1;
    const isSimple = further.length === 0 && value.items.every((item) => !('items' in item || 'pairs' in item));
    yield value.type === 'list' ? '[' : '{';
    yield* listed(value.items, at, isSimple ? NEIGHBOURS : 0, (item) => piecesOf(item, language, further));
    yield value.type === 'list' ? ']' : '}';
  } else {
    const textOf = (key: Step | undefined): unknown => typeof key === 'object' && 'text' in key && key.text;
    const at = textOf(step) === false ? -1 : value.pairs.findIndex(([key]) => textOf(key) === textOf(step));
    yield value.type === 'object' && value.name ? `${value.name} {` : '{';
    yield* listed(value.pairs, at, 0, function* ([key, item]) {
      if (value.type === 'object' && key.type === 'text') yield key.text;
      else yield* piecesOf(key, language);
      yield ': ';
      yield* piecesOf(item, language, at < 0 ? [] : further);
    });
    yield '}';
  }
}

/** The items within `reach` of the index `at`, with commas. If `at` is -1, all of them. */
function* listed<Item>(
  items: readonly Item[],
  at: number,
  reach: number,
  piecesOfItem: (item: Item) => Iterable<string>,
): Generator<string> {
  const [from, to] = at < 0 ? [0, items.length] : [Math.max(0, at - reach), at + reach + 1];
  if (from > 0) yield '…, ';
  for (const [index, item] of items.slice(from, to).entries()) {
    if (index > 0) yield ', ';
    yield* piecesOfItem(item);
  }
  if (to < items.length) yield ', …';
}
