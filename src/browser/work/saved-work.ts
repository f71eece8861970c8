/**
 * Keeps the student's files in the browser's storage. Chromium gives all pages from the disk one storage, so each page
 * has its own key, made from its content.
 */
import * as z from 'zod';
import { type NamedFile, NamedFileSchema } from '../../core/model/program.js';
import { number, string } from '../../core/model/schema.js';
import { fromCharCodes, toLatin1 } from '../../core/text/bytes.js';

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

export type Loaded =
  | { readonly state: 'saved' | 'copied'; readonly files: readonly NamedFile[] }
  | { readonly state: 'none' | 'damaged' | 'refused'; readonly files?: undefined };

/** Even naming `localStorage` can throw, so it is asked for at each use. */
type OpenStorage = () => Pick<Storage, 'getItem' | 'setItem' | 'key' | 'length'>;

export function keyOf({ id }: PageIdentity): string {
  return PREFIX + id;
}

/** A page that has no work yet starts from a copy of the latest work on another version of it. */
export function loadWork(open: OpenStorage, page: PageIdentity): Loaded {
  try {
    const storage = open();
    const own = storage.getItem(keyOf(page));
    if (own !== null) {
      const saved = parseSaved(own);
      return saved ? { state: 'saved', files: saved.files } : { state: 'damaged' };
    }
    const [latest] = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '')
      .flatMap((key) => (key.startsWith(PREFIX) && parseSaved(storage.getItem(key) ?? '')) || [])
      .filter(({ assignment }) => assignment === page.assignment)
      .sort((a, b) => b.savedAt - a.savedAt);
    return latest ? { state: 'copied', files: latest.files } : { state: 'none' };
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

function parseSaved(json: string): z.output<typeof SavedSchema> | undefined {
  try {
    return SavedSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
