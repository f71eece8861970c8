import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../host.js';
import type { Language, NamedFile } from '../model/program.js';
import { once } from '../once.js';
import { toText } from '../text/bytes.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { COMMENTS_AND_STRINGS, grammarOf, parserFor } from './parse.js';

/** What aval needs to know about a source file in order to choose and build a program. */
export interface Outline {
  /** The source without its comments and strings. Where it cannot be parsed, the whole source. */
  readonly code: string;
  /** `code` without the parts between `#if` and `#endif`, where a C module often keeps the `main` of its own tests. */
  readonly unconditionalCode: string;
  /** The words in its imports. Java needs no import for a class in the same folder, so there every name counts. */
  readonly imports: ReadonlySet<string>;
  /** The file names in its `#include "..."` lines. */
  readonly includes: readonly string[];
  readonly classes: readonly JavaClass[];
  readonly javaPackage?: string;
}

export interface JavaClass {
  /** The names of the classes that it is nested in, and then its own. */
  readonly path: readonly string[];
  readonly isPublic: boolean;
  hasMain: boolean;
}

const IMPORTS = ['import_statement', 'import_from_statement', 'use_declaration', 'mod_item'];
const JAVA_CLASSES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
const MAX_CLASSES = 1000;

const outlines = new WeakMap<Uint8Array, Map<string | undefined, Promise<Outline>>>();

export function outlineOf(support: SupportFiles, { path, content }: NamedFile): Promise<Outline> {
  const grammar = grammarOf(path);
  return once(
    once(outlines, content, () => new Map()),
    grammar,
    async () => {
      const text = toText(content);
      const parse = await parserFor(support, path);
      return parse?.(text, (root) => outlineOfTree(root, text, grammar)) ?? outlineOfText(text);
    },
  );
}

/** Whether any of these files imports or includes the file at `path`. */
export async function isImportedBy(support: SupportFiles, files: readonly NamedFile[], path: string): Promise<boolean> {
  const all = await Promise.all(files.map((file) => outlineOf(support, file)));
  return all.some(({ imports, includes }) => imports.has(stemOf(path)) || includes.map(stemOf).includes(stemOf(path)));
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
    for (const path of others) if (words.has(stemOf(path)) && others.delete(path)) found.push(...read(path));
  }
  return found;
}

function outlineOfTree(root: Node, text: string, grammar: string | undefined): Outline {
  const code = blankOut(text, root.descendantsOfType(COMMENTS_AND_STRINGS));
  const isJava = grammar === 'java';
  // A Rust `mod` with a body is a module in this file, not an import.
  const statements = root.descendantsOfType(IMPORTS).filter((node) => !node.childForFieldName('body'));
  const imports = [...statements, ...(grammar === 'javascript' ? otherImportsOf(root) : [])];
  const includes = root.descendantsOfType('preproc_include').map((node) => node.childForFieldName('path')?.text ?? '');
  return {
    code,
    unconditionalCode: blankOut(code, root.descendantsOfType(['preproc_if', 'preproc_ifdef'])),
    imports: isJava ? new Set(code.match(/[\p{L}\p{N}_$]+/gu)) : wordsIn(imports.map((node) => node.text).join(' ')),
    includes: includes.filter((path) => path.startsWith('"')).map((path) => fileNameOf(path.slice(1, -1))),
    classes: isJava ? javaClassesOf(root) : [],
    javaPackage: root.descendantsOfType('package_declaration')[0]?.lastNamedChild?.text,
  };
}

/** For Haskell, Prolog, a suite's own language, and a file that could not be parsed. */
function outlineOfText(text: string): Outline {
  const lines = text.split('\n').filter((line) => /^(import|from)\b|\brequire ?\(/.test(line.trimStart()));
  return { code: text, unconditionalCode: text, imports: wordsIn(lines.join(' ')), includes: [], classes: [] };
}

/** The paths in JavaScript's `require(...)`, `import(...)` and `export ... from`. */
function otherImportsOf(root: Node): Node[] {
  return root.descendantsOfType(['call_expression', 'export_statement']).flatMap((node) => {
    const isImport = ['require', 'import'].includes(node.childForFieldName('function')?.text ?? '');
    return node.childForFieldName(isImport ? 'arguments' : 'source') ?? [];
  });
}

function javaClassesOf(root: Node): JavaClass[] {
  const classes: (JavaClass & { readonly end: number })[] = [];
  for (const node of root.descendantsOfType([...JAVA_CLASSES, 'method_declaration'])) {
    const outer = classes.findLast(({ end }) => end > node.startIndex);
    const name = node.childForFieldName('name')?.text ?? '';
    if (node.type === 'method_declaration') {
      if (outer && name === 'main' && node.childForFieldName('type')?.text === 'void') outer.hasMain = true;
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

function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_-]+/gu));
}
