export type KeyPath = readonly (string | number)[];

/** A key path in a YAML file, where problems can be reported. A path that is not in the file points at its parent. */
export interface Place {
  readonly file: string;
  at(...keys: KeyPath): Place;
  /** Reports a problem with the value. */
  report(message: string, advice?: string): void;
  /** Reports a problem with the key, or with the item of a list as a whole. */
  reportKey(message: string, advice?: string): void;
  /**
   * True when this value, or one that contains it, has been reported and left out. Do not report it again as missing.
   */
  isFaulty(): boolean;
  /** True for text written with `|-`, which means that it has no final newline. */
  isStripped(): boolean;
  /** True for a value that can only be text, because it is between quotes or under `|`. */
  isQuoted(): boolean;
  isKeyQuoted(): boolean;
}

export interface Complaint {
  readonly message: string;
  /** How to correct the value. It is shown beside the caret. */
  readonly advice?: string;
}

/** A value from a suite file, with its place in the file and the folder that its paths start from. */
export interface Stated<Value> {
  readonly value: Value;
  readonly place: Place;
  readonly folder: string;
}

export function field<Value, Key extends keyof Value & string>(
  { value, place, folder }: Stated<Value>,
  key: Key,
): Stated<NonNullable<Value[Key]>> | undefined {
  const inner = value[key];
  return inner === undefined || inner === null ? undefined : { value: inner, place: place.at(key), folder };
}

/** For a key that takes one value or a list of them. */
export function items(stated: Stated<string | readonly string[]> | undefined): Stated<string>[] {
  if (!stated) return [];
  const { value, place } = stated;
  if (typeof value === 'string') return [{ ...stated, value }];
  return value.map((item, index) => ({ ...stated, value: item, place: place.at(index) }));
}

/** A user's text, short enough to sit in a message. */
export function quote(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;
}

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

/**
 * Finds the place of `key` when it conflicts with `other`. Only the file that states `other`, and the files that extend
 * it, are searched. So a suite may use `other` even though the file that it extends has `key`.
 */
export function clashWith(layers: Layers<object>, key: string, other: string): Place | undefined {
  const upTo = layers.findIndex(({ value }) => other in value);
  return layers
    .slice(0, upTo + 1)
    .find(({ value }) => key in value)
    ?.place.at(key);
}
