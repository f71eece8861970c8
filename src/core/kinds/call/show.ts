import { detach } from '../../text/detach.js';
import type { Value } from './value.js';

const WORDS: Readonly<Record<string, readonly [none: string, yes: string, no: string]>> = {
  python: ['None', 'True', 'False'],
  c: ['NULL', 'true', 'false'],
};

/** A value on one line, much as it is written in the student's language. It ends in `…` if it is longer than `most`. */
export function show(value: Value, language: string, most: number): string {
  let text = '';
  for (const piece of piecesOf(value, language)) {
    text += piece;
    if (text.length > most) return detach(`${[...text.slice(0, most)].slice(0, -1).join('')}…`);
  }
  return detach(text);
}

function* piecesOf(value: Value, language: string): Generator<string> {
  const [none, yes, no] = WORDS[language] ?? ['null', 'true', 'false'];
  if (value.type === 'null') yield none;
  else if (value.type === 'boolean') yield value.isTrue ? yes : no;
  else if (value.type === 'other') yield `<${value.name}>`;
  else if ('text' in value) yield value.type === 'text' ? JSON.stringify(value.text) : value.text;
  else if ('items' in value) {
    yield value.type === 'list' ? '[' : '{';
    for (const [at, item] of value.items.entries()) {
      if (at > 0) yield ', ';
      yield* piecesOf(item, language);
    }
    yield value.type === 'list' ? ']' : '}';
  } else {
    yield value.type === 'object' && value.name ? `${value.name} {` : '{';
    for (const [at, [key, item]] of value.pairs.entries()) {
      if (at > 0) yield ', ';
      if (value.type === 'object' && key.type === 'text') yield key.text;
      else yield* piecesOf(key, language);
      yield ': ';
      yield* piecesOf(item, language);
    }
    yield '}';
  }
}
