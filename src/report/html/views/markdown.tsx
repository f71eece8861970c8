/** Shows Markdown as elements. HTML in the text stays text, and an image comes only from the statement's own files. */
import markdownIt, { type Token } from 'markdown-it';
import { type ComponentChildren, h } from 'preact';
import type { NamedFile } from '../../../core/model/program.js';
import { fromCharCodes } from '../../../core/text/bytes.js';
import { fileNameOf } from '../../../core/text/path.js';

const parser = markdownIt({ html: false });

const IMAGE = /\.(png|jpe?g|gif|webp|svg)$/i;

export function isImage({ path }: NamedFile): boolean {
  return IMAGE.test(path);
}

export function Markdown({ text, files }: { text: string; files: readonly NamedFile[] }): ComponentChildren {
  const tokens = parser.parse(text, {});
  // The page's own heading is the title.
  return elementsOf(tokens[0]?.tag === 'h1' ? tokens.slice(3) : tokens, files);
}

/** The tokens are a flat list, in which an element is an opening token, its content and a closing token. */
function elementsOf(tokens: readonly Token[], files: readonly NamedFile[]): ComponentChildren[] {
  const top: ComponentChildren[] = [];
  const open: { readonly token: Token; readonly children: ComponentChildren[] }[] = [];
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    (open.at(-1)?.children ?? top).push(closed ? container(closed.token, closed.children) : leaf(token, files));
  }
  return top;
}

function container(token: Token, children: ComponentChildren[]): ComponentChildren {
  const level = /^h(\d)$/.exec(token.tag)?.[1];
  if (level) return h(`h${Math.min(6, Math.max(3, Number(level) + 1))}`, null, ...children);
  if (token.tag === 'ol') return <ol start={Number(token.attrGet('start') ?? 1)}>{children}</ol>;
  if (token.tag !== 'a') return h(token.tag, null, ...children);
  const href = String(token.attrGet('href'));
  return /^(https?|mailto):/i.test(href)
    ? h('a', { href, target: '_blank', rel: 'noreferrer' }, ...children)
    : children;
}

function leaf(token: Token, files: readonly NamedFile[]): ComponentChildren {
  switch (token.type) {
    case 'inline':
      return elementsOf(token.children ?? [], files);
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'fence':
    case 'code_block':
      return <pre>{token.content}</pre>;
    case 'softbreak':
      return ' ';
    case 'hardbreak':
    case 'hr':
      return h(token.tag, null);
    case 'image':
      return image(token, files);
    default:
      return token.content;
  }
}

function image(token: Token, files: readonly NamedFile[]): ComponentChildren {
  const name = fileNameOf(String(token.attrGet('src')));
  const file = files.find((each) => isImage(each) && parser.normalizeLink(fileNameOf(each.path)) === name);
  if (!file) return `[${token.content}]`;
  const type = /\.svg$/i.test(name) ? 'svg+xml' : IMAGE.exec(name)?.[1];
  return <img src={`data:image/${type};base64,${btoa(fromCharCodes(file.content))}`} alt={token.content} />;
}
