import type { NamedFile } from '../model/program.js';

const known = new WeakMap<NamedFile, string>();

/** A C, C++ or Java source without its comments and literals. It is one pass, however odd or large the source. */
export function bareCode(file: NamedFile): string {
  const code = known.get(file) ?? strip(file.content.toString());
  known.set(file, code);
  return code;
}

function strip(text: string): string {
  const opener = /\/\/|\/\*|"""|["']/g;
  let code = '';
  let from = 0;
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    code += `${text.slice(from, found.index)} `;
    from = endOf(found[0], text, opener.lastIndex);
    opener.lastIndex = from;
  }
  return code + text.slice(from);
}

function endOf(opener: string, text: string, start: number): number {
  if (opener === '"' || opener === "'") {
    let at = start;
    while (at < text.length && text[at] !== opener && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1;
    return text[at] === opener ? at + 1 : at;
  }
  const closer = { '//': '\n', '/*': '*/' }[opener] ?? opener;
  const at = text.indexOf(closer, start);
  return at === -1 ? text.length : closer === '\n' ? at : at + closer.length;
}
