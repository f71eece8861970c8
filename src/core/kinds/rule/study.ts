/** Reads the part of a program that its tests use, once for all the rules of a suite. */
import type { Host } from '../../host.js';
import { sourcesOf } from '../../languages/sources.js';
import type { NamedFile, Program } from '../../model/program.js';
import { once } from '../../once.js';
import { grammarOf } from '../../source/parse.js';
import { type CallGraph, callGraphOf } from '../../source/structure/call-graph.js';
import { type Dialect, holderOf, type Line, type Scope, type Structure } from '../../source/structure/model.js';
import { readProgram } from '../../source/structure/read-program.js';
import { Resolver } from '../../source/structure/resolve.js';
import { toText } from '../../text/bytes.js';
import { stemOf } from '../../text/path.js';
import type { ScoredTest } from '../kind.js';

export interface Study {
  readonly structure: Structure;
  readonly resolver: Resolver;
  readonly graph: CallGraph;
  /** Where the program starts, and the functions that the suite calls. */
  readonly starts: readonly Scope[];
  /** As in `ReadProgram`. */
  readonly otherwise?: Study & { readonly condition: Line };
}

const MAX_SEARCHED_BYTES = 200_000;
const WORD = /[\p{L}\p{N}_$]+/gu;

export async function studyProgram(
  host: Host,
  program: Program,
  dialect: Dialect,
  tests: readonly ScoredTest[],
): Promise<Study> {
  const isDriven = program.files.some(({ path, provided }) => provided && path === program.entry);
  // A driver may take the name of a function from its input.
  const callers = [
    ...textsIn(
      tests.map(({ test, usesDriver }) => (usesDriver ? [test.task, test.input, test.data] : isDriven && test.input)),
    ),
  ];
  const sources = await startingFiles(host, program, dialect, callers);
  let read = await readProgram(host, program, dialect, sources);
  // A provided program can load the student's file in ways that cannot be followed, such as by a computed name.
  if (isDriven && !dialect.startsWith('c') && read.structure.scopes.every(({ file }) => file.provided)) {
    const own = program.files.filter(({ path, provided }) => !provided && grammarOf(path) === dialect);
    read = await readProgram(host, program, dialect, [...sources, ...own]);
    callers.push(...sources.map(({ content }) => toText(content)));
  }
  const { structure, otherwise } = read;
  const study = (structure: Structure): Study => {
    const unread = structure.unread.flatMap(({ file }) => (file.provided ? file.content : []));
    const named = new Set([...callers, ...textsIn(unread)].flatMap((text) => text.match(WORD) ?? []));
    // The suite's code may have the student's module in a variable, as in `module.search()`.
    for (const { file, owner, name } of structure.uses) if (file.provided && owner) named.add(name);
    const isStart = (scope: Scope): boolean => {
      const { kind, name = '', file } = scope;
      const isMain = name === 'main' && (dialect === 'java' ? file.path === program.entry : dialect.startsWith('c'));
      return kind === 'module' || isMain || file.provided || named.has(name);
    };
    const resolver = new Resolver(structure);
    // The suite may know a function by another name, as in `search = binary_search`.
    const aliased = structure.scopes
      .filter(({ kind }) => kind === 'module' || kind === 'object')
      .flatMap((scope) =>
        [...scope.bindings].flatMap(([name, all]) => (named.has(name) ? all.map(({ value }) => value) : [])),
      )
      .concat([...structure.fields].flatMap(([name, values]) => (named.has(name) ? values : [])))
      .flatMap((value) => resolver.valuesOf(value))
      .flatMap((value) => (value.kind === 'defined' ? value.scope : []));
    const isVisible = ({ parent }: Scope): boolean => !parent || holderOf(parent).kind !== 'function';
    const starts = [...structure.scopes.filter((scope) => isVisible(scope) && isStart(scope)), ...aliased];
    return { structure, resolver, graph: callGraphOf(structure, resolver), starts };
  };
  return {
    ...study(structure),
    otherwise: otherwise && { ...study(otherwise.structure), condition: otherwise.condition },
  };
}

/** The entry, what is built with it, and what the tests import. Other files in the upload are not the work. */
async function startingFiles(
  host: Host,
  program: Program,
  dialect: Dialect,
  callers: readonly string[],
): Promise<NamedFile[]> {
  const { files, entry } = program;
  const isCompiled = dialect !== 'python' && dialect !== 'javascript';
  const built = isCompiled ? await sourcesOf(host, program) : files.filter(({ path }) => path === entry);
  const provided = isCompiled ? [] : built.filter(({ provided }) => provided).map(({ content }) => toText(content));
  const mention =
    dialect === 'java'
      ? /(?<=\bnew\s+)[\w$]+|(?<![@\w$])[\w$]+(?=\.\w)/g
      : /^\s*(?:import|from)\b.*|\b(?:require|import|import_module|run_path|run_module)\s*\(.*|\bfrom\s*['"].*/gm;
  const mentioned = new Set(
    [...callers, ...provided].flatMap(
      (text) =>
        text
          .match(mention)
          ?.join(' ')
          .match(/[\p{L}\p{N}_$-]+/gu) ?? [],
    ),
  );
  const others = files.filter(
    (file) => grammarOf(file.path) === dialect && !dialect.startsWith('c') && mentioned.has(stemOf(file.path)),
  );
  const isCopy = (file: NamedFile): boolean =>
    [...built, ...others].some(({ path }) => stemOf(path) === stemOf(file.path) && path.length < file.path.length);
  return [...new Set([...built, ...others.filter((file) => !isCopy(file))])];
}

const decoded = new WeakMap<Uint8Array, string>();

/** Every text in some data. Only a kind of test knows where its task keeps the code that calls the student's. */
function textsIn(data: unknown, texts = new Set<string>()): Set<string> {
  if (typeof data === 'string') texts.add(data);
  else if (data instanceof Uint8Array)
    texts.add(once(decoded, data, () => toText(data.subarray(0, MAX_SEARCHED_BYTES))));
  else if (typeof data === 'object' && data !== null) for (const value of Object.values(data)) textsIn(value, texts);
  return texts;
}
