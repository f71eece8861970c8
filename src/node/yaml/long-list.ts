import { CST, Lexer } from 'yaml';

/**
 * The offset at which some list gets more than `maxItems` items. Only the lexer runs, because the parser needs over a
 * hundred times the file's size in memory. Lists under `-` are told apart by their column.
 */
export function findLongList(text: string, maxItems: number): number | undefined {
  if (text.length < 2 * maxItems) return undefined;
  const dashLists: { column: number; items: number }[] = [];
  const brackets: { isList: boolean; items: number }[] = [];
  let offset = 0;
  let lineStart = 0;
  let isScalar = false;
  for (const lexeme of new Lexer().lex(text)) {
    const type: string | null = isScalar ? 'text' : CST.tokenType(lexeme);
    isScalar = lexeme === CST.SCALAR && type === 'scalar';
    if (isScalar || type === 'doc-mode' || type === 'flow-error-end') continue;
    const start = offset;
    const column = start - lineStart;
    offset += lexeme.length;
    if (lexeme.includes('\n')) lineStart = start + lexeme.lastIndexOf('\n') + 1;
    if (type === 'comment' || lexeme.trim() === '') continue;
    const bracket = brackets.at(-1);
    if (type === 'flow-seq-end' || type === 'flow-map-end') brackets.pop();
    else if (bracket?.isList && type === 'comma') bracket.items++;
    else if (bracket && bracket.items > maxItems) return start;
    if (type === 'flow-seq-start' || type === 'flow-map-start')
      brackets.push({ isList: type === 'flow-seq-start', items: 1 });
    // The text of a `|` block starts with its own indentation, so its column says nothing.
    if (bracket || lexeme.includes('\n')) continue;
    const isDash = type === 'seq-item-ind';
    while ((dashLists.at(-1)?.column ?? -1) >= column + (isDash ? 1 : 0)) dashLists.pop();
    if (!isDash) continue;
    const list = dashLists.at(-1);
    if (list?.column !== column) dashLists.push({ column, items: 1 });
    else if (++list.items > maxItems) return start;
  }
  return undefined;
}
