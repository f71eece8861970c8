import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../host.js';
import type { NamedFile } from '../model/program.js';
import { toText } from '../text/bytes.js';
import { parserFor } from './parse.js';

export interface LineRange {
  readonly first: number;
  readonly last: number;
}

/** The lines that the parser cannot read, counted from 1. In C, a macro can also cause this. */
export async function syntaxErrorLines(support: SupportFiles, { path, content }: NamedFile): Promise<LineRange[]> {
  const parse = await parserFor(support, path);
  const found = parse?.(toText(content), (root) =>
    brokenNodes(root).map(({ startPosition, endPosition }) => ({
      first: startPosition.row + 1,
      last: endPosition.row + 1,
    })),
  );
  return found ?? [];
}

/** The pieces of a tree that the parser could not read, or in which it missed a token. */
export function brokenNodes(root: Node): Node[] {
  const broken = root.hasError ? [root] : [];
  for (const node of broken) if (!node.isError) broken.push(...node.children.filter((child) => child.hasError));
  return broken.filter((node) => node.isError || !node.children.some((child) => child.hasError));
}
