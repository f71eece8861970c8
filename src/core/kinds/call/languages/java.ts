/**
 * Each call is added to the student's class as a method, so it can use private methods, whatever the class is called.
 * `support/AvalCall.java` finds that method by its name and runs it.
 */

import type { Node } from 'web-tree-sitter';
import type { SupportFiles } from '../../../host.js';
import { nameFilesByClass } from '../../../languages/java.js';
import { sourcesOf } from '../../../languages/sources.js';
import type { NamedFile, Program } from '../../../model/program.js';
import { once } from '../../../once.js';
import { outlineOf } from '../../../source/outline.js';
import { parserFor } from '../../../source/parse.js';
import { toBytes, toText } from '../../../text/bytes.js';
import { fileNameOf, stemOf } from '../../../text/path.js';
import { type Call, type CallLanguage, defines, sourceFile, supportFile } from './language.js';
import { blanked, compiling, statementsOf } from './statements.js';

/** A top-level class of the entry. */
interface Owner {
  readonly name: string;
  readonly methods: readonly string[];
  /** The offset of its closing brace. */
  readonly end: number;
}

const [START, END] = ['/*aval{*/', '/*}aval*/'];
const ADDED = /\/\*aval\{\*\/[\s\S]*?\/\*\}aval\*\//g;
/** A call may use these classes of `java.util` with no import. */
const USUAL_CLASSES = /(?<![.\w])(Arrays|Collections|List|ArrayList|Map|HashMap|Set|HashSet|Scanner)\b/g;
const owners = new WeakMap<Uint8Array, Promise<Owner[]>>();

export const java: CallLanguage = {
  async assemble(support, given, calls) {
    const named = await nameFilesByClass(support, given);
    const entry = entryOf(named);
    const owner = calls[0] && (await ownerOf(support, entry, calls[0]));
    const full = calls.map((call) => withFullNames(call, given));
    const changed = calls[0] ? { ...entry, content: toBytes(await withCalls(support, entry, owner, full)) } : entry;
    const program = { ...named, files: named.files.map((file) => (file === entry ? changed : file)) };
    const sources = (await sourcesOf(support, program)).map(({ path }) => path);
    const { build, run } = compiling(program.language, sources);
    const { javaPackage } = await outlineOf(support, entry);
    const className = [javaPackage ?? [], owner?.name ?? 'AvalCalls'].flat().join('.');
    const main = supportFile(support, 'AvalCall.java', 'aval/AvalCall.java');
    const words = run.flatMap((word) => (word === '{mainClass}' ? ['aval.AvalCall', className] : word));
    return {
      ...program,
      language: { ...program.language, build, run: words },
      entry: main.path,
      files: [...program.files, main],
    };
  },
  restore(driver, stderr) {
    const file = changedFile(driver);
    const text = toText(file.content);
    const [first, last] = [lineAt(text, text.lastIndexOf(START)), lineAt(text, text.lastIndexOf(END))];
    const files = driver.files.map((each) =>
      each === file ? { ...file, content: toBytes(text.replace(ADDED, '')) } : each,
    );
    const own = stderr
      .replace(/^\tat \S*\.aval_call_[\s\S]*?aval\.AvalCall\.main.*\n?/gm, '')
      .replace(/\(([^():\n]+):(\d+)\)/g, (all, name, line) =>
        name === fileNameOf(file.path) && line >= last ? `(${name}:${line - (last - first)})` : all,
      );
    return { program: { ...driver, files }, stderr: own };
  },
  compiled: {
    async contextOf(support, program, call) {
      const owner = await ownerOf(support, entryOf(program), call);
      return [owner?.name, statementsOf(call.text).imports].join();
    },
    errorsOf(log, driver, call) {
      const { path, content } = changedFile(driver);
      const text = toText(content);
      const first = lineAt(text, text.indexOf(call.name));
      const last = first + methodFor(call).split('\n').length - 1;
      // An error has a message, the line of code, a line with a caret, and then details. The log may be cut in one.
      return [...log.matchAll(/^(.+):(\d+): error: (.*)\n.*\n.*\n((?: .*\n)*)(?=\S)/gm)]
        .filter(([, file, line]) => file?.endsWith(path) && Number(line) >= first && Number(line) <= last)
        .map(([, , , message, details]) => `${message}\n${details}`.trimEnd());
    },
    retry(call, errors) {
      if (!call.isVoid && /\bvoid cannot be converted to Object\b/.test(errors)) return { ...call, isVoid: true };
      const isInstance = /non-static method .* static context/.test(errors);
      return isInstance && !call.needsInstance ? { ...call, needsInstance: true } : undefined;
    },
    alone: (call) => sourceFile('Call.java', `class Call {\n${methodFor(call)}\n}\n`),
  },
};

async function withCalls(
  support: SupportFiles,
  entry: NamedFile,
  owner: Owner | undefined,
  calls: readonly Call[],
): Promise<string> {
  const text = toText(entry.content);
  const top = /^\s*package\s[^;]*;/.exec((await outlineOf(support, entry)).code)?.[0].length ?? 0;
  const imports = statementsOf(calls[0]?.text ?? '').imports.join(' ');
  const methods = `\n${calls.map(methodFor).join('\n')}\n`;
  // In an enum, the semicolon ends the list of constants.
  const added = owner ? `${owner.end < text.length ? ';' : ''}${methods}` : `class AvalCalls {${methods}}`;
  const end = owner?.end ?? text.length;
  const body = text.slice(top, end) + (end < text.length ? '' : '\n');
  return [text.slice(0, top), START, imports, END, body, START, added, END, text.slice(end)].join('');
}

/** An added import could hide that the student's own code lacks it. A class of the student's own comes first. */
function withFullNames(call: Call, program: Program): Call {
  const code = blanked(call.text);
  const isUsual = (name: string, at: number): boolean =>
    code.startsWith(name, at) && !defines(program, `\\b(class|interface|record|enum)\\s+${name}\\b`);
  const text = call.text.replace(USUAL_CLASSES, (name, _, at) => (isUsual(name, at) ? `java.util.${name}` : name));
  return { ...call, text };
}

function methodFor({ name, text, isVoid, needsInstance }: Call): string {
  const { steps, last } = statementsOf(text);
  const ending = last === undefined || isVoid ? `${last ?? ''}; return null;` : `return ${last};`;
  const head = `${needsInstance ? '' : 'static '}java.lang.Object ${name}() throws java.lang.Throwable`;
  return `${head} {\n${steps}\n${ending} }`;
}

/** The class that has a method which the call uses by its bare name. Otherwise, the class that the file is named after. */
async function ownerOf(support: SupportFiles, entry: NamedFile, call: Call): Promise<Owner | undefined> {
  const text = toText(entry.content);
  const all = await once(owners, entry.content, async () => {
    const parse = await parserFor(support, entry.path);
    return parse?.(text, classesIn) ?? [];
  });
  // The methods of a compact file belong to a class that is named after the file.
  if ((await outlineOf(support, entry)).isCompactJava)
    return { name: stemOf(entry.path), methods: [], end: text.length };
  const used: string[] = statementsOf(call.text).code.match(/(?<![.\p{L}\w])[\p{L}\w]+(?=\s*\()/gu) ?? [];
  const has = ({ methods }: Owner): boolean => methods.some((method) => used.includes(method));
  const isNamed = ({ name }: Owner): boolean => name === stemOf(entry.path);
  return all.find((each) => has(each) && isNamed(each)) ?? all.find(has) ?? all.find(isNamed) ?? all[0];
}

function classesIn(root: Node): Owner[] {
  return root.namedChildren.flatMap((node) => {
    const [name, body] = [node.childForFieldName('name')?.text, node.childForFieldName('body')];
    if (!name || !body || !/^(class|interface|enum|record)_declaration$/.test(node.type)) return [];
    const methods = body.namedChildren
      .filter(({ type }) => type === 'method_declaration')
      .flatMap((method) => method.childForFieldName('name')?.text ?? []);
    return { name, methods, end: body.endIndex - 1 };
  });
}

function entryOf({ files, entry }: Program): NamedFile {
  return files.find(({ path }) => path === entry) ?? sourceFile(entry, '');
}

function changedFile(driver: Program): NamedFile {
  return (
    driver.files.find(({ path, content }) => path.endsWith('.java') && toText(content).includes(START)) ??
    entryOf(driver)
  );
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
