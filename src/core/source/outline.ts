import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../host.js';
import type { Language, NamedFile } from '../model/program.js';
import { once } from '../once.js';
import { toText } from '../text/bytes.js';
import { fileNameOf, folderOf, stemOf } from '../text/path.js';
import { type Definition, definitionsOf } from './definitions.js';
import { COMMENTS_AND_STRINGS, grammarOf, parserFor } from './parse.js';

/** What aval needs to know about a source file in order to choose and build a program. */
export interface Outline {
  /** The source without its comments and strings. Where it cannot be parsed, the whole source. */
  readonly code: string;
  /** `code` without the parts between `#if` and `#endif`, where a C module often keeps the `main` of its own tests. */
  readonly unconditionalCode: string;
  /** The modules that it imports: `a`, or `a/b` for Python's `from a import b`. In Java, the classes that it uses. */
  readonly imports: ReadonlySet<string>;
  /** The file names in its `#include` lines. */
  readonly includes: readonly string[];
  readonly classes: readonly JavaClass[];
  readonly javaPackage?: string;
  /** A Java file whose `main` is outside any class. The file's name becomes the name of its class. */
  readonly isCompactJava?: boolean;
  /** Of a C or C++ file. */
  readonly definitions: readonly Definition[];
  /** A Python file that calls nothing when it is run. */
  readonly onlyDefines?: boolean;
}

export interface JavaClass {
  /** The names of the classes that it is nested in, and then its own. */
  readonly path: readonly string[];
  readonly isPublic: boolean;
  hasMain: boolean;
}

type ParsedOutline = Omit<Outline, 'includes' | 'unconditionalCode'>;

const IMPORTS = ['import_statement', 'import_from_statement', 'import_declaration', 'use_declaration', 'mod_item'];
const JAVA_CLASSES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
const MAX_CLASSES = 1000;

const outlines = new WeakMap<Uint8Array, Map<string | undefined, Promise<Outline>>>();

export function outlineOf(support: SupportFiles, { path, content }: NamedFile): Promise<Outline> {
  const grammar = grammarOf(path);
  const byGrammar = once(outlines, content, () => new Map());
  return once(byGrammar, grammar, async () => {
    const text = toText(content);
    const parse = await parserFor(support, path);
    const outline = parse?.(text, (root) => outlineOfTree(root, text, grammar)) ?? outlineOfText(text);
    return { ...outline, ...preprocessorLinesOf(outline.code, text) };
  });
}

/** Whether any of these files imports or includes the file at `path`. */
export async function isImportedBy(support: SupportFiles, files: readonly NamedFile[], path: string): Promise<boolean> {
  const all = await Promise.all(files.map((file) => outlineOf(support, file)));
  return all.some((outline) => importsFile(outline, path) || outline.includes.map(stemOf).includes(stemOf(path)));
}

export function importsFile({ imports }: Outline, path: string): boolean {
  const [folder, stem] = [fileNameOf(folderOf(path).slice(0, -1)), stemOf(path)];
  return stem === '__init__' ? imports.has(folder) : imports.has(stem) || imports.has(`${folder}/${stem}`);
}

/** Whether a file has a main function. In a language that needs none, every file counts as having one. */
export function hasMain(code: string, language: Language | undefined): boolean {
  return language?.mainMarker === undefined || new RegExp(language.mainMarker, 'm').test(code);
}

/**
 * A file, the others that it mentions anywhere by their stem, the ones that those mention, and so on. It needs no
 * grammar, and it also finds `lib.c` from `#include "lib.h"`. `read` is called only for the files that are mentioned.
 */
export function followMentions(
  first: NamedFile,
  paths: readonly string[],
  read: (path: string) => NamedFile[],
): NamedFile[] {
  const others = new Set(paths.filter((path) => path !== first.path));
  const found = [first];
  for (const { content } of found) {
    const words = wordsIn(toText(content));
    // On Windows and macOS, an `#include` may differ from the file's name in letter case.
    const included =
      toText(content)
        .toLowerCase()
        .match(/(?<=#include ?")[^"\n]+(?=\.h\w*")/g) ?? [];
    const isMentioned = (stem: string): boolean =>
      words.has(stem) || included.some((name) => name === stem.toLowerCase());
    for (const path of others) if (isMentioned(stemOf(path)) && others.delete(path)) found.push(...read(path));
  }
  return found;
}

function outlineOfTree(root: Node, text: string, grammar: string | undefined): ParsedOutline {
  const isJava = grammar === 'java';
  // The grammars leave the body of a `#define` unparsed, with its comment and its strings.
  const code = blankOut(text, root.descendantsOfType(COMMENTS_AND_STRINGS)).replace(
    /^[ \t]*#[ \t]*(define|error|pragma)\b(.*\\\n)*.*/gm,
    (line) => line.replace(/"(\\.|[^"\\])*"|\/\/.*/g, ({ length }) => ' '.repeat(length)),
  );
  // A Rust `mod` with a body is a module in this file, not an import.
  const statements = root.descendantsOfType(IMPORTS).filter((node) => !node.childForFieldName('body'));
  const others = isJava ? javaTypesOf(root) : grammar === 'javascript' ? otherImportsOf(root) : [];
  const modules = [...statements, ...others].flatMap((node) =>
    grammar === 'python' ? pythonModulesOf(node) : [...wordsIn((node.childForFieldName('source') ?? node).text)],
  );
  const javaPackage = root
    .descendantsOfType('package_declaration')[0]
    ?.children.find(({ type }) => type.endsWith('identifier'))?.text;
  return {
    code,
    imports: new Set(modules),
    classes: isJava ? javaClassesOf(root) : [],
    javaPackage,
    isCompactJava: isJava && root.children.some(isJavaMain),
    definitions: grammar === 'c' || grammar === 'cpp' ? definitionsOf(root, grammar === 'cpp') : [],
    onlyDefines: grammar === 'python' && !root.hasError && !root.children.some(callsSomething),
  };
}

function callsSomething(statement: Node): boolean {
  return !statement.type.endsWith('_definition') && statement.descendantsOfType(['call', 'print_statement']).length > 0;
}

function isJavaMain(node: Node): boolean {
  const field = (name: string): string | undefined => node.childForFieldName(name)?.text;
  return node.type === 'method_declaration' && field('name') === 'main' && field('type') === 'void';
}

/** For Haskell, Prolog, a suite's own language, and a file that could not be parsed. */
function outlineOfText(text: string): ParsedOutline {
  const lines = text.split('\n').filter((line) => /^(import|from)\b|\brequire ?\(/.test(line.trimStart()));
  return { code: text, imports: wordsIn(lines.join(' ')), classes: [], definitions: [] };
}

/** Read line by line: the grammars miss an `#include` inside a declaration, and an `#if` around broken code. */
function preprocessorLinesOf(code: string, text: string): Pick<Outline, 'includes' | 'unconditionalCode'> {
  const includes = [...code.matchAll(/^[ \t]*#[ \t]*include/gm)].flatMap(({ index, 0: start }) =>
    (/^[ \t]*["<]([^">\n]+)/.exec(text.slice(index + start.length))?.slice(1) ?? []).map(fileNameOf),
  );
  let depth = 0;
  const unconditional = code.split('\n').filter((line) => {
    const word = /^\s*#\s*(if|endif)/.exec(line)?.[1];
    if (word) depth = Math.max(0, depth + (word === 'if' ? 1 : -1));
    return depth === 0;
  });
  return { includes, unconditionalCode: unconditional.join('\n') };
}

/** In `from a import b`, the name `b` is a module only if it is a file in the folder `a`. */
function pythonModulesOf(node: Node): string[] {
  const from = [...wordsIn(node.childForFieldName('module_name')?.text ?? '')];
  const names = node.childrenForFieldName('name').map((name) => (name.childForFieldName('name') ?? name).text);
  return [...from, ...names.flatMap((name) => (from.length > 0 ? `${from.at(-1)}/${name}` : name.split('.')))];
}

/** The paths in JavaScript's `require(...)`, `import(...)` and `export ... from`. */
function otherImportsOf(root: Node): Node[] {
  return root.descendantsOfType(['call_expression', 'export_statement']).flatMap((node) => {
    const isImport = ['require', 'import'].includes(node.childForFieldName('function')?.text ?? '');
    return node.childForFieldName(isImport ? 'arguments' : 'source') ?? [];
  });
}

/** Java needs no import for a class in the same folder. These are the types, and the `A` of `A.b` and `A::b`. */
function javaTypesOf(root: Node): Node[] {
  const owners = root.descendantsOfType(['method_invocation', 'field_access', 'method_reference']);
  const names = owners.flatMap(({ children: [first, second] }) =>
    first?.type === 'identifier' && second?.type !== 'argument_list' ? first : [],
  );
  return [...root.descendantsOfType('type_identifier'), ...names];
}

function javaClassesOf(root: Node): JavaClass[] {
  const classes: (JavaClass & { readonly end: number })[] = [];
  for (const node of root.descendantsOfType([...JAVA_CLASSES, 'method_declaration'])) {
    const outer = classes.findLast(({ end }) => end > node.startIndex);
    const name = node.childForFieldName('name')?.text ?? '';
    if (node.type === 'method_declaration') {
      if (outer && isJavaMain(node)) outer.hasMain = true;
    } else if (classes.length < MAX_CLASSES) {
      const isPublic = node.firstChild?.children.some(({ type }) => type === 'public') ?? false;
      classes.push({ path: [...(outer?.path ?? []), name], isPublic, hasMain: false, end: node.endIndex });
    }
  }
  return classes;
}

/** Replaces each node by spaces, so that the positions of the other nodes stay the same. */
function blankOut(text: string, nodes: readonly Node[]): string {
  let blanked = '';
  for (const { startIndex, endIndex } of nodes) {
    if (startIndex >= blanked.length)
      blanked += text.slice(blanked.length, startIndex) + ' '.repeat(endIndex - startIndex);
  }
  return blanked + text.slice(blanked.length);
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_-]+/gu));
}
