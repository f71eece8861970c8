/** Scoring by `test_group.yaml`: `secret` and each group in it have a maximum score, which their tests share. */
import { type DataFolder, type DataNode, foldersUnder, testsUnder } from './data.js';
import { refusal, unsupported } from './problem.js';
import { type ScoreTree, worthOf } from './score-tree.js';

export function modernScoreTree(data: DataFolder): ScoreTree {
  const known = new Set<string>();
  const children = data.children.filter(isFolder).map((folder) => {
    const tree = folder.id === 'secret' ? secretTree(folder, known) : treeOfTests(folder, 'sum', 0, known);
    known.add(folder.id);
    return tree;
  });
  return { kind: 'sum', id: '', path: data.path, requires: [], scale: 1, children };
}

/** `known` collects the ids of the groups read so far. A group may require only those. */
function secretTree(secret: DataFolder, known: Set<string>): ScoreTree {
  const { id, path, own: { max_score: most = 100, score_aggregation: how = 'sum' } = {} } = secret;
  const groups = secret.children.filter(isFolder).filter((folder) => folder.own);
  const nested = foldersUnder(secret).find((folder) => folder.own && folder !== secret && !groups.includes(folder));
  if (nested) throw refusal(nested.path, 'only a folder directly in secret/ can be a group. Move it, or its settings');
  if (groups.length === 0) return treeOfTests(secret, how, most, known);
  if (groups.length < secret.children.length)
    throw refusal(path, 'holds both groups and other tests. Put every test in a folder with a test_group.yaml');
  const requires = requirementsOf(secret, known);
  const children = groups.map((group) => {
    const tree =
      how === 'pass-fail'
        ? treeOfTests(group, how, most, known)
        : treeOfTests(group, group.own?.score_aggregation ?? 'pass-fail', group.own?.max_score, known);
    known.add(group.id);
    return tree;
  });
  const tree: ScoreTree = { kind: how === 'sum' ? 'sum' : 'min', id, path, requires, scale: 1, children };
  if (most !== 'unbounded' && worthOf(tree) > most * (1 + 1e-9))
    throw refusal(path, `its groups are worth ${worthOf(tree)} together, which is past its max_score of ${most}`);
  return tree;
}

function treeOfTests(
  folder: DataFolder,
  how: 'pass-fail' | 'sum' | 'min',
  most: number | 'unbounded' | undefined,
  known: ReadonlySet<string>,
): ScoreTree {
  const { id, path } = folder;
  if (typeof most !== 'number') throw unsupported(path, 'unbounded scores (no max_score)');
  const tests = testsUnder(folder);
  const worth = how === 'sum' ? most / tests.length : most;
  const fullScore = how === 'pass-fail' ? 0 : worth;
  const children = tests.map((test): ScoreTree => ({ kind: 'test', id: test.id, requires: [], worth, fullScore }));
  return { kind: how === 'sum' ? 'sum' : 'min', id, path, requires: requirementsOf(folder, known), scale: 1, children };
}

function requirementsOf({ path, own }: DataFolder, known: ReadonlySet<string>): readonly string[] {
  const required = own?.require_pass ?? [];
  // A package may have no samples. A requirement on `sample` is then always met.
  const unknown = required.find((id) => id !== 'sample' && !known.has(id));
  if (unknown === undefined) return required;
  throw refusal(path, `require_pass names "${unknown}", which is no earlier group. Write sample, or secret/NAME`);
}

function isFolder(node: DataNode): node is DataFolder {
  return node.kind === 'folder';
}
