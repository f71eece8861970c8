/**
 * The site grades with a copy of each suite, so that editing a suite changes no grade until an instructor applies the
 * change. The copy is made by noting each answer that the disk gives while the suite is read. A suite may use files
 * outside its folder, and this finds those too.
 */
import { dirname } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { boolean, number, string, strings } from '../../core/model/schema.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { once } from '../../core/once.js';
import { digest, fingerprint } from '../../node/files/fingerprint.js';
import { packagePath } from '../../node/files/package.js';
import { findBundled } from '../../suite/find.js';
import { loadSuiteIn } from '../../suite/load.js';
import type { RunOptions } from '../../suite/run-options.js';
import { DISK, isInside, portablePath, shownPath, type Tree } from '../../suite/tree.js';
import { loadFile, loadValue, saveFile, saveValue } from './files.js';

/** `content` is a hash. */
const EntrySchema = z.object({
  kind: z.enum(['file', 'folder']).optional(),
  names: strings.optional(),
  content: string.optional(),
  bytes: number.optional(),
  executable: boolean.optional(),
  real: string.optional(),
});

/** `entries` is by absolute path. `bundled` has the path of each exercise that is named as a bundled suite. */
const CopySchema = z.object({
  path: string,
  entries: z.record(string, EntrySchema),
  bundled: z.record(string, string),
});

type Entry = z.infer<typeof EntrySchema>;

export interface CopiedSuite {
  readonly suite: SuiteDraft;
  /** It depends only on the names and contents of the suite's files, and so stays the same if the suite is moved. */
  readonly version: string;
  /** The hash for `loadSuiteCopy`. */
  readonly copy: string;
}

export async function copySuite(data: string, path: string, options: RunOptions): Promise<CopiedSuite> {
  const entries = new Map<string, Entry>();
  const contents = new Map<string, Uint8Array>();
  const bundled: Record<string, string> = {};
  const suite = await load(notingTree(entries, contents), path, options, (name) => {
    const found = findBundled(name);
    if (found) bundled[name] = found;
    return found;
  });
  for (const content of contents.values()) await saveFile(data, content);
  const root = DISK.kindOf(path) === 'folder' ? path : dirname(path);
  const files = [...entries].flatMap(([own, { content, executable = false }]) =>
    content ? `${portablePath(root, own)} ${content} ${executable}` : [],
  );
  const copy = await saveValue(data, { path, entries: Object.fromEntries(entries), bundled });
  return { suite, version: fingerprint(files.sort()).slice(0, 24), copy };
}

export function loadSuiteCopy(data: string, copy: string, options: RunOptions): Promise<SuiteDraft> {
  const { path, entries, bundled } = loadValue(data, copy, CopySchema);
  return load(copiedTree(data, entries), path, options, (name) => bundled[name]);
}

async function load(
  tree: Tree,
  path: string,
  options: RunOptions,
  pathOfBundled: typeof findBundled,
): Promise<SuiteDraft> {
  const suite = await loadSuiteIn(tree, path, options, pathOfBundled);
  if (!suite) throw new InputError(`${shownPath(path)}: this is not a suite. It has no suite.yaml and no tests`);
  return { ...suite, bundled: isInside(packagePath('suites'), suite.path) };
}

function notingTree(entries: Map<string, Entry>, contents: Map<string, Uint8Array>): Tree {
  const note = <Key extends keyof Entry, Value extends Entry[Key]>(path: string, key: Key, value: Value): Value => {
    if (value !== undefined) once(entries, path, (): Entry => ({ kind: DISK.kindOf(path) }))[key] = value;
    return value;
  };
  return {
    kindOf: (path) => note(path, 'kind', DISK.kindOf(path)),
    list: (folder) => [...note(folder, 'names', DISK.list(folder))],
    read(path, limitBytes) {
      const content = DISK.read(path, limitBytes);
      note(path, 'bytes', content.length);
      contents.set(note(path, 'content', digest(content)), content);
      return content;
    },
    measure: (path) => ({ key: path, bytes: note(path, 'bytes', DISK.measure(path).bytes) }),
    isExecutable: (path) => note(path, 'executable', DISK.isExecutable(path)),
    realPath: (path) => note(path, 'real', DISK.realPath(path)),
  };
}

function copiedTree(data: string, entries: Readonly<Record<string, Entry>>): Tree {
  const contents = new Map<string, Uint8Array>();
  return {
    kindOf: (path) => entries[path]?.kind,
    list: (folder) => [...(entries[folder]?.names ?? [])],
    read(path) {
      const hash = entries[path]?.content;
      if (hash === undefined) throw new InputError(`${shownPath(path)}: the site's copy of the suite lacks this file`);
      return once(contents, hash, () => loadFile(data, hash));
    },
    measure: (path) => ({ key: path, bytes: entries[path]?.bytes ?? 0 }),
    isExecutable: (path) => entries[path]?.executable ?? false,
    realPath: (path) => entries[path]?.real ?? path,
  };
}
