import { dirname } from 'node:path';
import type { Place } from '../node/yaml/place.js';
import type { Problem } from '../node/yaml/problems.js';
import { MAX_YAML_BYTES, parseYaml, throwProblems } from '../node/yaml/read.js';
import { SUITE_FORMAT, type SuiteSettings, UPGRADE } from './schema.js';
import { field, locate, type Stated } from './stated.js';
import { shownPath, type Tree } from './tree.js';

/** One file of the chain that `extends` makes. */
export interface Layer extends Stated<SuiteSettings> {
  readonly path: string;
  readonly warnings: readonly string[];
}

/** The suite's own file first, then each that it extends. */
export type Layers = readonly [Layer, ...Layer[]];

export function readLayers(tree: Tree, path: string, problems: Problem[], visited: readonly string[] = []): Layers {
  const file = parseYaml(shownPath(path), tree.read(path, MAX_YAML_BYTES), SUITE_FORMAT, problems);
  // The other keys of a later format are not mistakes, so nothing is said of them.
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

/** A top-level key, from the nearest file that states it. */
export function setting<Key extends keyof SuiteSettings>(layers: Layers, key: Key) {
  return everySetting(layers, key).at(-1);
}

/** A top-level key from every file that states it, in the order in which they merge: the nearest last. */
export function everySetting<Key extends keyof SuiteSettings>(layers: Layers, key: Key) {
  return layers.flatMap((layer) => field<SuiteSettings, Key>(layer, key) ?? []).reverse();
}

/** Whether a key is stated, or may have been meant to be: one fault should not be reported again as an absence. */
export function mayHave(layers: Layers, key: keyof SuiteSettings): boolean {
  const last = layers.at(-1);
  const isCutShort = last?.value.extends !== undefined || last?.place.at('extends').isFaulty() === true;
  return isCutShort || layers.some(({ value, place }) => value[key] !== undefined || place.at(key).isFaulty());
}

/** Where a key is stated, if that is in the file that states `other` or one nearer. A course's default is no clash. */
export function clashWith(layers: Layers, key: keyof SuiteSettings, other: keyof SuiteSettings): Place | undefined {
  const upTo = layers.findIndex((layer) => layer.value[other] !== undefined);
  return layers
    .slice(0, upTo + 1)
    .find((layer) => layer.value[key] !== undefined)
    ?.place.at(key);
}
