/** Splits source code into coloured pieces of text. It makes no markup, so a student's text stays text. */
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import haskell from 'highlight.js/lib/languages/haskell';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import prolog from 'highlight.js/lib/languages/prolog';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import { createLowlight } from 'lowlight';
import { LANGUAGES, languageOf } from '../../../core/languages/table.js';
import { visibleLines } from '../../../core/text/visible.js';

export interface Token {
  readonly text: string;
  /** The classes that highlight.js gives it, such as `hljs-keyword`. */
  readonly style?: string;
}

const lowlight = createLowlight({ c, cpp, haskell, java, javascript, prolog, python, rust });

/** The library's patterns can be very slow on long input. Past these limits, a file is shown without colours. */
const MAX_CHARACTERS = 60_000;
const MAX_LINE_CHARACTERS = 1000;

type Node = ReturnType<typeof lowlight.highlight>['children'][number];

/** The tokens of each line. Characters that cannot be seen are escaped. */
export function highlight(path: string, text: string): Token[][] {
  const lines = visibleLines(text);
  const language = /\.(h|hh|hpp)$/i.test(path) ? 'cpp' : languageOf(path, LANGUAGES)?.id;
  const isLong = text.length > MAX_CHARACTERS || lines.some(({ length }) => length > MAX_LINE_CHARACTERS);
  if (!language || !lowlight.registered(language) || isLong) return lines.map((line) => [{ text: line }]);
  const tokens: Token[][] = [[]];
  const visit = (node: Node, style?: string): void => {
    if (node.type === 'element') {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      for (const [at, piece] of node.value.split('\n').entries()) {
        if (at > 0) tokens.push([]);
        if (piece) tokens.at(-1)?.push({ text: piece, style });
      }
    }
  };
  for (const node of lowlight.highlight(language, lines.join('\n')).children) visit(node);
  return tokens;
}
