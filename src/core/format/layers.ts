import { field, type Place, type Stated } from './stated.js';

/** A suite's own file first, then each file that it extends. */
export type Layers<Settings> = readonly Stated<Settings & { readonly extends?: string }>[];

/** A top-level key, from the nearest file that states it. */
export function setting<Settings, Key extends keyof Settings & string>(layers: Layers<Settings>, key: Key) {
  return everySetting<Settings, Key>(layers, key).at(-1);
}

/** A top-level key from every file that states it, in the order in which they merge: the nearest last. */
export function everySetting<Settings, Key extends keyof Settings & string>(layers: Layers<Settings>, key: Key) {
  return layers.flatMap((layer) => field<Settings, Key>(layer, key) ?? []).reverse();
}

/** Whether a key is stated, or was written and has been reported as faulty. */
export function isWritten({ value, place }: Stated<object>, key: string): boolean {
  return key in value || place.at(key).isFaulty();
}

/** Like `isWritten`, but also true when a base file could not be read. One fault must not be reported again as a missing key. */
export function mayHave(layers: Layers<object>, key: string): boolean {
  const last = layers.at(-1);
  return (last !== undefined && isWritten(last, 'extends')) || layers.some((layer) => isWritten(layer, key));
}

/** Where `key` is stated, if that is in the file that states `other` or in a nearer one. A course's default does not clash. */
export function clashWith(layers: Layers<object>, key: string, other: string): Place | undefined {
  const upTo = layers.findIndex(({ value }) => other in value);
  return layers
    .slice(0, upTo + 1)
    .find(({ value }) => key in value)
    ?.place.at(key);
}
