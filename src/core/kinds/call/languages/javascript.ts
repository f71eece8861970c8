/**
 * For each run, the student's files are replaced by copies in which each top-level statement is in a `try`. So one that
 * reads input is skipped, and the functions after it are still defined. No line moves. `support/call.cjs` does the rest.
 */

import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../../../host.js';
import { languageOf } from '../../../languages/table.js';
import type { NamedFile, Program } from '../../../model/program.js';
import { once } from '../../../once.js';
import { parserFor } from '../../../source/parse.js';
import { toBytes, toText } from '../../../text/bytes.js';
import type { CallLanguage } from './language.js';
import { callFile, startedBy } from './script.js';

/** Replaces the text between two offsets. */
type Edit = readonly [start: number, end: number, text: string];

const UNGUARDED = /^(import_statement|(generator_)?function_declaration|comment|hash_bang_line|empty_statement)$/;
const RUNS_LATER = /^(arrow_function|(generator_)?function(_expression|_declaration)?|class_body|method_definition)$/;
const NAME = /^(identifier|shorthand_property_identifier(_pattern)?)$/;

const copies = new WeakMap<Program, Promise<NamedFile[]>>();

export const javascript: CallLanguage = {
  assemble: async (_, program) => startedBy('call.cjs', program),
  async runFiles(support, driver, call) {
    const sources = driver.files.filter(
      ({ path }) => languageOf(path, [driver.language]) && !/(^|\/)node_modules\//.test(path),
    );
    const guardAll = () => Promise.all(sources.map((file) => guarded(support, file, file.path === driver.entry)));
    return [...(await once(copies, driver, guardAll)), callFile(call)];
  },
};

async function guarded(support: SupportFiles, file: NamedFile, isEntry: boolean): Promise<NamedFile> {
  const text = toText(file.content);
  const parse = await parserFor(support, file.path);
  const edits = parse?.(text, (root) => (root.hasError ? [] : editsFor(root, file.path))) ?? [];
  // A `#!` line and "use strict" work only at the very start.
  const start = /^(#!.*\n)?((\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*(['"])use strict\4)?/.exec(text)?.[0].length ?? 0;
  const hook = `;const avalUnset = new Set();${isEntry ? 'avalCall.enter((avalCode) => eval(avalCode));' : ''}`;
  const all: Edit[] = [[start, start, hook], ...edits.filter(([at]) => at >= start)];
  let [changed, done] = ['', 0];
  for (const [from, to, inserted] of all.sort((a, b) => a[0] - b[0])) {
    changed += text.slice(done, from) + inserted;
    done = to;
  }
  return { ...file, content: toBytes(changed + text.slice(done)) };
}

function editsFor(root: Node, path: string): Edit[] {
  const catches = root.descendantsOfType('catch_clause').flatMap((clause) => clause.childForFieldName('body') ?? []);
  return [
    ...root.namedChildren.flatMap((statement) => guard(statement, path)),
    ...catches.map(({ startIndex }): Edit => [startIndex + 1, startIndex + 1, 'avalCall.caught();']),
  ];
}

/** A variable or a class is declared with `var`, so that it can be seen outside its `try`. */
function guard(statement: Node, path: string): Edit[] {
  const isExport = statement.type === 'export_statement';
  const isDefault = statement.children.some(({ type }) => type === 'default');
  const inner = isExport ? !isDefault && statement.childForFieldName('declaration') : statement;
  if (!inner || UNGUARDED.test(inner.type) || /^(['"])use strict\1;?$/.test(inner.text)) return [];
  const isClass = inner.type === 'class_declaration';
  const hasVariables = /^(lexical|variable)_declaration$/.test(inner.type);
  const declarators = isClass ? [inner] : hasVariables ? inner.namedChildren : [];
  const declared = declarators.flatMap((each) => namesIn(each.childForFieldName('name')));
  const used = namesIn(inner).filter((name) => !declared.includes(name));
  const keyword = isClass ? `var ${declared[0]} = ` : hasVariables ? 'var' : '';
  const keywordEnd = (hasVariables && inner.firstChild?.endIndex) || inner.startIndex;
  const end = endOfCode(statement);
  const place = `${JSON.stringify(path)}, ${statement.startPosition.row + 1}`;
  const skip = `avalCall.skip(avalUnset, ${JSON.stringify(declared)}, avalError, ${place})`;
  return [
    [statement.startIndex, keywordEnd, `try { avalCall.start(avalUnset, ${JSON.stringify(used)}); ${keyword}`],
    [end, end, ` } catch (avalError) { ${skip} }${isExport ? ` export { ${declared} };` : ''}`],
  ];
}

/** With no semicolon, the parser may count a comment at the end of the line as part of the statement. */
function endOfCode(node: Node): number {
  const last = node.children.findLast(({ type }) => type !== 'comment');
  return last ? endOfCode(last) : node.endIndex;
}

/** The names that are used when this code runs, without those in the functions that it only defines. */
function namesIn(node: Node | null): string[] {
  const nodes = node ? [node] : [];
  for (const each of nodes) if (!RUNS_LATER.test(each.type)) for (const child of each.namedChildren) nodes.push(child);
  return [...new Set(nodes.filter(({ type }) => NAME.test(type)).map(({ text }) => text))];
}
