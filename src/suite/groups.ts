import { everySetting } from '../core/format/layers.js';
import { quote, type Stated } from '../core/format/stated.js';
import type { Group } from '../core/model/suite.js';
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
      if (groups.has(required)) continue;
      const near = suggest(required, [...groups.keys()]);
      place.at('requires').report(`unknown group ${quote(required)}`, near ? `did you mean "${near}"?` : 'declare it');
    }
  }
  return [...groups.values()];
}

/** An open test after a hidden one could show what that left in the folder, and could not pass where it is not run. */
export function checkSharedFolders({ value, place }: Stated<readonly TestEntry[]>, groups: readonly Group[]): void {
  const shared = new Set(groups.filter(({ folder }) => folder === 'shared').map(({ name }) => name));
  const pastHidden = new Set<string>();
  for (const [index, { group, hidden }] of value.entries()) {
    if (group === undefined || !shared.has(group) || place.at(index, 'hidden').isFaulty()) continue;
    if (hidden) pastHidden.add(group);
    else if (pastHidden.has(group)) {
      place
        .at(index, 'group')
        .report(
          `this open test follows a hidden one in the shared folder of ${quote(group)}`,
          'put it before the hidden tests, or hide it too',
        );
    }
  }
}

/** An open test's result would tell a student that of a hidden one which it requires. */
export function checkRequirements({ value, place }: Stated<readonly TestEntry[]>, groups: readonly Group[]): void {
  for (const [index, { group, hidden }] of value.entries()) {
    const required = new Set(hidden ? [] : groups.find(({ name }) => name === group)?.requires);
    for (const each of required)
      for (const next of groups.find(({ name }) => name === each)?.requires ?? []) required.add(next);
    if (!value.some((other) => other.hidden && other.group !== undefined && required.has(other.group))) continue;
    place
      .at(index, 'group')
      .report(
        "this open test's group requires one that has hidden tests",
        'hide this test too, or drop the requirement',
      );
  }
}
