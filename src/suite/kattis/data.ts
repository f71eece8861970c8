/** Reads the tree of tests under `data/`. Each test inherits settings from the folders that contain it. */
import { join } from 'node:path';
import type { NamedFile } from '../../core/model/program.js';
import { NO_BYTES, toText } from '../../core/text/bytes.js';
import { compareText } from '../../core/text/natural-order.js';
import { filesAt } from '../programs.js';
import { checkTestCount } from '../reader.js';
import { filesUnder, portablePath } from '../tree.js';
import { namesIn, type Problem, readSettings, refusal } from './problem.js';
import { type GroupSettings, groupSchema, type TestSettings, testSchema } from './schema.js';

export type DataNode = DataFolder | DataTest;

export interface DataFolder {
  readonly kind: 'folder';
  /** Its path relative to `data/`. */
  readonly id: string;
  readonly path: string;
  /** The settings in the folder's own YAML file, if it has one. */
  readonly own?: GroupSettings;
  /** Its own settings merged with the inherited ones. */
  readonly settings: GroupSettings;
  /** Folders with no tests are left out. */
  readonly children: readonly DataNode[];
}

export interface DataTest {
  readonly kind: 'test';
  readonly id: string;
  readonly path: string;
  readonly settings: GroupSettings & TestSettings;
  readonly input: Uint8Array;
  readonly answer: Uint8Array;
  readonly files: readonly NamedFile[];
}

const TEST_FOLDER = /^(sample|secret)$/;

export function readData(problem: Problem): DataFolder {
  const path = join(problem.root, 'data');
  const { reader } = problem;
  const { tree } = reader;
  const files = namesIn(problem, path)
    .filter((name) => TEST_FOLDER.test(name))
    .flatMap((name) => filesUnder(tree, join(path, name)))
    .filter((file) => /\.(in|ans)$/.test(file) && !/(^|[\\/])-|\.files[\\/]/.test(file.slice(path.length)));
  checkTestCount(path, files.filter((file) => file.endsWith('.in')).length);
  reader.checkSize(files);
  const data = readFolder(problem, path, {}, []);
  if (data.children.length === 0) throw refusal(path, 'holds no tests. They are .in files, under sample/ and secret/');
  if (!data.children.some(({ id }) => id === 'secret'))
    reader.warn(join(path, 'secret'), 'missing or without tests, so a program is graded on the samples alone');
  return data;
}

export function testsUnder(node: DataNode): DataTest[] {
  return node.kind === 'test' ? [node] : node.children.flatMap(testsUnder);
}

export function foldersUnder(node: DataNode): DataFolder[] {
  return node.kind === 'test' ? [] : [node, ...node.children.flatMap(foldersUnder)];
}

/** `above` holds the real paths of the parent folders, to detect a loop of links. */
function readFolder(problem: Problem, path: string, inherited: GroupSettings, above: readonly string[]): DataFolder {
  const { reader } = problem;
  const real = reader.tree.realPath(path);
  if (above.includes(real)) throw refusal(path, 'this link leads back to a folder that holds it. Remove it');
  const own =
    readSettings(problem, join(path, 'test_group.yaml'), groupSchema) ??
    readSettings(problem, join(path, 'testdata.yaml'), groupSchema);
  const settings = { ...inherited, ...own };
  const names = new Set(namesIn(problem, path).filter((name) => above.length > 0 || TEST_FOLDER.test(name)));
  refuseMisplacedTests(problem, path, names);
  const children = [...names].flatMap((name): DataNode[] => {
    const inner = join(path, name);
    const hasInput = names.has(name.replace(/\.\w+$/, '.in'));
    if (reader.tree.kindOf(inner) === 'folder') {
      if (name.endsWith('.files') && hasInput) return [];
      const folder = readFolder(problem, inner, settings, [...above, real]);
      return folder.children.length > 0 ? [folder] : [];
    }
    if (name.endsWith('.ans') && !hasInput) reader.warn(inner, 'has no input file beside it, so it is not a test');
    return name.endsWith('.in') ? [readTest(problem, inner.slice(0, -'.in'.length), settings)] : [];
  });
  children.sort((a, b) => compareText(a.id, b.id));
  return { kind: 'folder', id: idOf(problem, path), path, own, settings, children };
}

/**
 * The format ignores misplaced tests. They are an error here, or a program could get full marks on the few that remain.
 */
function refuseMisplacedTests(problem: Problem, path: string, taken: ReadonlySet<string>): void {
  const { tree } = problem.reader;
  for (const name of namesIn(problem, path)) {
    const inner = join(path, name);
    if (/\.in$/i.test(name) && !name.endsWith('.in'))
      throw refusal(inner, 'an input must end in ".in", in lower case. Rename it');
    if (taken.has(name) || /^(invalid_inputs?|invalid_outputs?|valid_outputs?|bad)$/.test(name)) continue;
    if (filesUnder(tree, inner).some((file) => /\.in$/i.test(file)))
      throw refusal(inner, 'tests belong in data/sample or data/secret. Move or rename this');
  }
}

function readTest(problem: Problem, stem: string, inherited: GroupSettings): DataTest {
  const { reader } = problem;
  const { tree } = reader;
  const has = (extension: string): boolean => tree.kindOf(stem + extension) !== undefined;
  // Scored packages link one test into many groups. Using its real path means that it is read and counted only once.
  const read = (extension: string): Uint8Array =>
    reader.text(has(extension) ? tree.realPath(stem + extension) : stem + extension);
  const path = `${stem}.in`;
  if (!has('.ans') && !problem.isInteractive) throw refusal(path, 'has no .ans file beside it. Add one');
  return {
    kind: 'test',
    id: idOf(problem, stem),
    path,
    settings: {
      ...inherited,
      ...(has('.hint') && { hint: toText(read('.hint')) }),
      ...readSettings(problem, `${stem}.yaml`, testSchema),
    },
    input: read('.in'),
    answer: has('.ans') ? read('.ans') : NO_BYTES,
    files: has('.files') ? filesAt(reader, `${stem}.files`) : [],
  };
}

function idOf({ root }: Problem, path: string): string {
  return portablePath(join(root, 'data'), path);
}
