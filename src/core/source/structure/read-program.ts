import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../../host.js';
import type { NamedFile, Program } from '../../model/program.js';
import { once } from '../../once.js';
import { NO_BYTES, toText } from '../../text/bytes.js';
import { outlineOf } from '../outline.js';
import { grammarOf, parserFor } from '../parse.js';
import { brokenNodes } from '../syntax-errors.js';
import { C } from './c.js';
import { JAVA } from './java.js';
import { JAVASCRIPT } from './javascript.js';
import { type Dialect, type Line, type Scope, type Structure, UNKNOWN } from './model.js';
import { preprocess } from './preprocess.js';
import { PYTHON } from './python.js';
import { newScope, Reader, type Syntax, type Tree } from './reader.js';

const SYNTAXES: Readonly<Record<Dialect, Syntax>> = {
  python: PYTHON,
  javascript: JAVASCRIPT,
  java: JAVA,
  c: C,
  cpp: C,
};

export interface ReadProgram {
  readonly structure: Structure;
  /** Present when the value of an `#if` is not known: that line, and the program if the value is the other one. */
  readonly otherwise?: { readonly condition: Line; readonly structure: Structure };
}

/** Undefined for a language whose structure aval cannot read. */
export function dialectOf({ entry, language }: Program): Dialect | undefined {
  const grammar = language.id === 'cpp' ? 'cpp' : grammarOf(entry);
  return (['python', 'javascript', 'java', 'c', 'cpp'] as const).find((dialect) => dialect === grammar);
}

/** Reads `sources`, and the files of the program that they import or include. */
export async function readProgram(
  support: SupportFiles,
  program: Program,
  dialect: Dialect,
  sources: readonly NamedFile[],
): Promise<ReadProgram> {
  const parse = await parserFor(support, dialect === 'cpp' ? '.cpp' : program.entry);
  const start: Line = { file: sources[0] ?? { path: program.entry, content: NO_BYTES }, line: 1 };
  const begin = (): [Structure, Scope] => {
    const structure = { dialect, scopes: [], uses: [], loops: [], imports: [], fields: new Map(), unread: [] };
    return [structure, newScope(structure, 'module', start)];
  };
  const read = (text: string, scope: Scope, tree: Pick<Tree, 'structure' | 'lineOf' | 'findModule'>): void => {
    const { unread } = tree.structure;
    const wasRead = parse?.(text, (root) => {
      for (const node of brokenNodes(root)) unread.push(tree.lineOf(node));
      return new Reader({ ...tree, syntax: SYNTAXES[dialect], depth: 0 }, scope).read(root);
    });
    if (!wasRead) unread.push({ file: ownFile(scope.file, sources), line: 1 });
  };

  if (dialect === 'c' || dialect === 'cpp') {
    const readAssuming = (assume: boolean): { structure: Structure; condition?: Line } => {
      const [structure, scope] = begin();
      const { text, origins, includes, uncertain, isTooLarge } = preprocess(
        program,
        sources,
        dialect === 'cpp',
        assume,
      );
      // C++ finds `std::sort` from its arguments, even without `using namespace std`.
      if (dialect === 'cpp') scope.opened.push({ kind: 'library', path: ['std'] });
      const lineOf = ({ startPosition }: Node): Line => {
        const { file, line } = origins[startPosition.row] ?? origins.at(-1) ?? start;
        return { file, line };
      };
      if (isTooLarge) structure.unread.push({ file: ownFile(start.file, sources), line: 1 });
      else read(text, scope, { structure, lineOf, findModule: () => undefined });
      for (const include of includes) structure.imports.push(include);
      return { structure, condition: uncertain };
    };
    const { structure, condition } = readAssuming(false);
    return { structure, otherwise: condition && { condition, structure: readAssuming(true).structure } };
  }

  const [structure, whole] = begin();
  const files = program.files.filter(({ path }) => grammarOf(path) === dialect);
  const byName = new Map(files.map((file) => [file.path, file]));
  for (const file of dialect === 'java' ? sources : []) {
    const { javaPackage, classes } = await outlineOf(support, file);
    for (const name of [javaPackage, ...classes.map(({ path }) => [javaPackage ?? [], path].flat().join('.'))])
      if (name) byName.set(name, file);
    // A name that starts with a package of the program is not a library's.
    if (javaPackage) whole.bindings.set(javaPackage.split('.')[0] ?? '', [{ value: UNKNOWN, from: 0 }]);
  }
  const modules = new Map<NamedFile | string, Scope>();
  const moduleOf = (key: NamedFile | string): Scope =>
    once(modules, key, () =>
      newScope(structure, 'module', typeof key === 'string' ? start : { file: key, line: 1 }, whole),
    );
  const findModule: Tree['findModule'] = (paths) => {
    const isFolder = (path: string): boolean =>
      path.endsWith('/') && files.some((file) => `/${file.path}`.startsWith(path === '/' ? path : `/${path}`));
    const path = paths.find((each) => byName.has(each) || isFolder(each));
    const file = path === undefined ? undefined : byName.get(path);
    return path === undefined ? undefined : { scope: moduleOf(file ?? path), file };
  };
  for (const file of sources) moduleOf(file);
  for (const [file, scope] of modules) {
    if (typeof file === 'string') continue;
    const lineOf = ({ startPosition }: Node): Line => ({ file, line: startPosition.row + 1 });
    read(toText(file.content), scope, { structure, lineOf, findModule });
  }
  return { structure };
}

/** The text of a C program starts with a provided file when it has a driver. */
function ownFile(file: NamedFile, sources: readonly NamedFile[]): NamedFile {
  return file.provided ? (sources.find(({ provided }) => !provided) ?? file) : file;
}
