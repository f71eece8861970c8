import { dirname } from 'node:path';
import { field, type Stated } from '../core/format/stated.js';
import type { Problem } from '../node/yaml/problems.js';
import { MAX_YAML_BYTES, parseYaml, throwProblems } from '../node/yaml/read.js';
import { locate } from './paths.js';
import { SUITE_FORMAT, type SuiteSettings, UPGRADE } from './schema.js';
import { shownPath, type Tree } from './tree.js';

/** A suite file, or one of the base files that it extends. */
export interface Layer extends Stated<SuiteSettings> {
  readonly path: string;
  readonly warnings: readonly string[];
}

/** The suite's own file first, then each file that it extends. */
export type SuiteLayers = readonly [Layer, ...Layer[]];

export function readLayers(
  tree: Tree,
  path: string,
  problems: Problem[],
  visited: readonly string[] = [],
): SuiteLayers {
  const file = parseYaml(shownPath(path), tree.read(path, MAX_YAML_BYTES), SUITE_FORMAT, problems);
  // A file in a newer format may have keys that this version does not know, so only the format is reported.
  throwProblems(problems.filter((problem) => problem.advice === UPGRADE));
  const layer = { ...file, path, folder: dirname(path) };
  const base = field(layer, 'extends');
  const basePath = base && locate(tree, base, 'file');
  if (!base || !basePath) return [layer];
  const chain = [...visited, tree.realPath(path)];
  if (!chain.includes(tree.realPath(basePath))) return [layer, ...readLayers(tree, basePath, problems, chain)];
  const circle = [...chain, basePath].map(shownPath).join(' -> ');
  base.place.report(`"extends" goes round in a circle: ${circle}`, 'remove it from one of these files');
  return [layer];
}
