import { everySetting, type Place, quote, type Stated } from '../core/format/stated.js';
import type { Group } from '../core/model/test.js';
import { once } from '../core/once.js';
import { suggest } from '../core/text/suggest.js';
import type { SuiteLayers } from './layers.js';
import type { TestEntry } from './schema.js';

export function readGroups(layers: SuiteLayers): Group[] {
  const stated = everySetting(layers, 'groups').flatMap(({ value, place }) =>
    Object.entries(value).map(([key, settings]) => ({ name: key.normalize('NFC'), settings, place: place.at(key) })),
  );
  const groups = new Map<string, Group>();
  for (const { name, settings } of stated) {
    groups.set(name, { name, scoring: 'sum', folder: 'fresh', ...groups.get(name), ...settings });
  }
  for (const { name, settings, place } of stated) {
    for (const required of settings?.requires ?? []) {
      if (required === name) place.at('requires').report('a group cannot require itself', 'name another group');
      if (!groups.has(required)) reportUnknownGroup(place.at('requires'), required, [...groups.keys()], 'declare it');
    }
  }
  return [...groups.values()];
}

export function reportUnknownGroup(place: Place, name: string, known: readonly string[], advice: string): void {
  const near = suggest(name, known);
  place.report(`unknown group ${quote(name)}`, near ? `did you mean "${near}"?` : advice);
}

/**
 * In a shared folder, open tests must come before hidden ones. Otherwise an open test could show what a hidden test left
 * in the folder, and it would fail wherever the hidden test is not run.
 */
export function checkSharedFolders({ value, place }: Stated<readonly TestEntry[]>, groups: readonly Group[]): void {
  const shared = new Set(groups.filter(({ folder }) => folder === 'shared').map(({ name }) => name));
  const withHidden = new Set<string>();
  for (const [index, { group, hidden }] of value.entries()) {
    if (group === undefined || !shared.has(group) || place.at(index, 'hidden').isFaulty()) continue;
    if (hidden) withHidden.add(group);
    else if (withHidden.has(group)) {
      const message = `this open test follows a hidden one in the shared folder of ${quote(group)}`;
      place.at(index, 'group').report(message, 'put it before the hidden tests, or hide it too');
    }
  }
}

/** An open test must not require a hidden one, because its result would reveal the result of the hidden test. */
export function checkRequirements({ value, place }: Stated<readonly TestEntry[]>, groups: readonly Group[]): void {
  const requiredBy = new Map(groups.map(({ name, requires }) => [name, requires]));
  const withHidden = new Set(value.filter(({ hidden }) => hidden).map(({ group }) => group));
  const answers = new Map<string, boolean>();
  const requiresHidden = (group: string): boolean => {
    const required = new Set(requiredBy.get(group));
    for (const each of required) for (const next of requiredBy.get(each) ?? []) required.add(next);
    return [...required].some((each) => withHidden.has(each));
  };
  for (const [index, { group, hidden }] of value.entries()) {
    if (hidden || group === undefined || !once(answers, group, () => requiresHidden(group))) continue;
    const message = "this open test's group requires one that has hidden tests";
    place.at(index, 'group').report(message, 'hide this test too, or drop the requirement');
  }
}
