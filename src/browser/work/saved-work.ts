/**
 * Keeps the student's files in the browser's storage. Chromium gives all pages from the disk one storage, so each page
 * has its own key, made from its content.
 */
import * as z from 'zod';
import { type NamedFile, NamedFileSchema } from '../../core/model/program.js';
import { number, string } from '../../core/model/schema.js';
import { fromCharCodes, toLatin1 } from '../../core/text/bytes.js';
import { differsFrom } from './starting-files.js';

const FORMAT = 1;
const PREFIX = `aval-self-check:${FORMAT}:work:`;

const SavedSchema = z.object({
  format: z.literal(FORMAT),
  assignment: string,
  savedAt: number,
  // A content has one character for each byte.
  files: z.array(z.object({ path: NamedFileSchema.shape.path, content: string.transform(toLatin1) })),
});

export interface PageIdentity {
  /** Changes with any change to the page's content. */
  readonly id: string;
  /** Stays the same when the instructor corrects a test and posts the page again. */
  readonly assignment: string;
}

type Saved = z.output<typeof SavedSchema>;

/** `newer` is different work that was saved later, on another version of the page. */
export type Loaded =
  | { readonly state: 'saved' | 'copied'; readonly files: readonly NamedFile[]; readonly newer?: readonly NamedFile[] }
  | { readonly state: 'none' | 'damaged' | 'refused'; readonly files?: undefined; readonly newer?: undefined };

/** Even naming `localStorage` can throw, so it is asked for at each use. */
type OpenStorage = () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

export function keyOf({ id }: PageIdentity): string {
  return PREFIX + id;
}

/** A page that has no work yet starts from a copy of the latest work on another version of it. */
export function loadWork(open: OpenStorage, page: PageIdentity): Loaded {
  try {
    const storage = open();
    const own = storage.getItem(keyOf(page));
    const [latest] = versionsIn(storage, page);
    if (own === null) return latest ? { state: 'copied', files: latest.files } : { state: 'none' };
    const saved = parseSaved(own);
    if (!saved) return { state: 'damaged' };
    const isNewer =
      latest && latest.savedAt > saved.savedAt && latest.files.some((file) => differsFrom(saved.files, file));
    return { state: 'saved', files: saved.files, ...(isNewer && { newer: latest.files }) };
  } catch {
    return { state: 'refused' };
  }
}

/** False when the browser refuses, or its storage is full. */
export function saveWork(open: OpenStorage, page: PageIdentity, work: readonly NamedFile[]): boolean {
  const files = work.map(({ path, content }) => ({ path, content: fromCharCodes(content) }));
  const saved = { format: FORMAT, assignment: page.assignment, savedAt: Date.now(), files };
  try {
    open().setItem(keyOf(page), JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

/** The files that are saved for the assignment, on every version of its page. */
export function allSavedFiles(open: OpenStorage, page: PageIdentity): NamedFile[] {
  try {
    return versionsIn(open(), page).flatMap(({ files }) => files);
  } catch {
    return [];
  }
}

/** Erases the work of every version of the page. False when the browser refuses. */
export function eraseWork(open: OpenStorage, page: PageIdentity): boolean {
  try {
    const storage = open();
    // The page's own work may be damaged, and then it is not among the versions.
    for (const key of [keyOf(page), ...versionsIn(storage, page).map(({ key }) => key)]) storage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** The latest comes first. */
function versionsIn(storage: ReturnType<OpenStorage>, page: PageIdentity): (Saved & { readonly key: string })[] {
  return Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '')
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      const saved = parseSaved(storage.getItem(key) ?? '');
      return saved?.assignment === page.assignment ? { ...saved, key } : [];
    })
    .sort((a, b) => b.savedAt - a.savedAt);
}

function parseSaved(json: string): Saved | undefined {
  try {
    return SavedSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
