/** Parses source code with tree-sitter. The parser and each grammar are loaded the first time that a file needs them. */
import type { Node, Parser } from 'web-tree-sitter';
import type { SupportFiles } from '../host.js';
import { once } from '../once.js';

const GRAMMARS: Readonly<Record<string, RegExp>> = {
  python: /\.py$/i,
  c: /\.[ch]$/i,
  cpp: /\.(cpp|cc|cxx|c\+\+|hh|hpp)$/i,
  java: /\.java$/i,
  javascript: /\.[cm]?js$/i,
  rust: /\.rs$/i,
};

/** The types of node that hold no code, in all of the grammars. */
export const COMMENTS_AND_STRINGS = [
  ...['comment', 'line_comment', 'block_comment', 'hash_bang_line', 'regex', 'template_string'],
  ...['string', 'string_literal', 'raw_string_literal', 'char_literal', 'character_literal'],
];

/** These bound the time that a huge or garbled file can take. Steps are counted, not time, so that all machines agree. */
const MAX_CHARACTERS = 1_000_000;
const MAX_STEPS = 30_000;

/** Calls `read` with the root of a text's syntax tree. Returns undefined when the text is too large or too garbled. */
export type Parse = <T>(text: string, read: (root: Node) => T, maxSteps?: number) => T | undefined;

let library: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

export function grammarOf(path: string): string | undefined {
  return Object.keys(GRAMMARS).find((name) => GRAMMARS[name]?.test(path));
}

/** Undefined when aval has no grammar for this kind of file. */
export async function parserFor(support: SupportFiles, path: string): Promise<Parse | undefined> {
  const grammar = grammarOf(path);
  if (!grammar) return undefined;
  const parser = await once(parsers, grammar, () => loadParser(support, grammar));
  return (text, read, maxSteps = MAX_STEPS) => {
    if (text.length > MAX_CHARACTERS) return undefined;
    let steps = 0;
    parser.reset();
    const tree = parser.parse(text, null, { progressCallback: () => ++steps > maxSteps });
    try {
      return tree ? read(tree.rootNode) : undefined;
    } finally {
      // A tree is in WebAssembly's memory, which the garbage collector does not free.
      tree?.delete();
    }
  };
}

async function loadParser(support: SupportFiles, grammar: string): Promise<Parser> {
  library ??= import('web-tree-sitter').then(async (loaded) => {
    await loaded.Parser.init({ wasmBinary: support.supportFile('web-tree-sitter.wasm'), locateFile: String });
    return loaded;
  });
  const { Language, Parser } = await library;
  return new Parser().setLanguage(await Language.load(support.supportFile(`tree-sitter-${grammar}.wasm`)));
}
