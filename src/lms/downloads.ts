/** Sorts the files of the sources into attempts, by their names alone. */

import { dirname, posix, resolve } from 'node:path';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { fileMessages } from '../core/messages/files.js';
import type { UploadRules } from '../core/model/suite.js';
import { splitTop } from '../core/text/path.js';
import { expectedPaths, goesBy } from '../core/upload/names.js';
import { isZip, statOf } from '../node/files/read.js';
import { type ListedFile, type Listing, listedFile, listTree, listZip, unwrap } from '../node/uploads/listing.js';
import { isInside } from '../suite/tree.js';
import { blackboard } from './layouts/blackboard.js';
import { canvas } from './layouts/canvas.js';
import { CLONES, clones } from './layouts/clones.js';
import { gradescope } from './layouts/gradescope.js';
import type { Claim, Layout, LayoutFor } from './layouts/layout.js';
import { moodle } from './layouts/moodle.js';
import { byPattern } from './layouts/pattern.js';
import { idInName, isStray, plain } from './layouts/plain.js';

const LAYOUTS: readonly LayoutFor[] = [gradescope, moodle, blackboard, canvas, clones];

/** What a project's folders are called, and no student is. */
const PROJECT_PART = /^(main|__main__|src|lib|include|tests?)$/i;

/** What one student handed in at one time. */
export interface Attempt extends Omit<Claim, 'path'> {
  readonly uploads: readonly ListedFile[];
  /** The source that it came from, and that source's place among the others. */
  readonly source: string;
  readonly order: number;
}

export interface Download {
  readonly layout: string;
  readonly attempts: readonly Attempt[];
  /** `asAttempt` is what the file would be, if its name turned out to be a student's id. */
  readonly unmatched: readonly { readonly upload: ListedFile; readonly asAttempt: Attempt }[];
}

interface Recognised {
  readonly layout: Layout;
  readonly listing: Listing;
}

/** `keepOpen` is given each zip, which must stay open for as long as its attempts are read. */
export async function readDownloads(
  sources: readonly string[],
  suite: UploadRules,
  { pattern, out }: { readonly pattern?: string; readonly out?: string },
  keepOpen: (zip: { close(): void }) => void,
): Promise<Download[]> {
  const own = pattern === undefined ? undefined : byPattern(pattern);
  const layouts = own ? [() => own, ...LAYOUTS] : [...LAYOUTS];
  const downloads: Download[] = [];
  /** Single files from one folder, as a shell's `*` gives them, are one source: none of them is later than another. */
  const singles = new Map<string, { order: number; uploads: ListedFile[] }>();
  const add = (source: string, order: number, all: Listing, found?: Recognised): void =>
    void downloads.push(sortUploads(source, order, all, found ?? { layout: own ?? plain(suite), listing: all }));
  for (const [order, source] of sources.entries()) {
    const stats = statOf(source);
    if (!stats) throw new InputError(translate(fileMessages, (m) => m.notFound(source)));
    if (stats.isDirectory()) {
      const tree = listTree(source);
      // With `aval grade SUITE .`, the output folders lie among the submissions.
      const isOutput = ({ origin }: ListedFile): boolean =>
        out !== undefined && isInside(resolve(out), resolve(origin));
      const listing = {
        ...tree,
        uploads: tree.uploads.filter((upload) => !isOutput(upload)),
        name: posix.basename(resolve(source).replaceAll('\\', '/')),
      };
      const found = await recognise(listing, layouts, suite);
      // One late clone cannot show the prefix that the class's clones showed.
      if (found?.layout.name.startsWith(CLONES)) layouts.splice(layouts.indexOf(clones), 0, () => found.layout);
      add(source, order, listing, found);
      continue;
    }
    const zip = isZip(source) ? await listZip(source) : undefined;
    if (zip) keepOpen(zip);
    const found = zip && ((await recognise(zip, layouts, suite)) ?? asClass(zip, suite, own));
    if (zip && found) {
      add(source, order, zip, found);
      continue;
    }
    zip?.close();
    const beside = singles.get(dirname(source)) ?? { order, uploads: [] };
    singles.set(dirname(source), { order, uploads: [...beside.uploads, listedFile(source)] });
  }
  for (const [folder, { order, uploads }] of singles) {
    const listing = { name: '', uploads };
    add(folder, order, listing, await recognise(listing, layouts, suite));
  }
  return downloads;
}

/** The first layout that accounts for half of the entries, under any folders that wrap them all. */
async function recognise(
  listing: Listing,
  layouts: readonly LayoutFor[],
  suite: UploadRules,
): Promise<Recognised | undefined> {
  const topsOf = (uploads: readonly ListedFile[]): number => new Set(uploads.map(({ path }) => splitTop(path)[0])).size;
  const entries = topsOf(listing.uploads.filter((upload) => !isStray(upload, suite)));
  const inside = unwrap(listing, (upload) => isStray(upload, suite));
  const inner = inside && (await recognise(inside, layouts, suite));
  for (const layoutFor of layouts) {
    const layout = await layoutFor(listing);
    const claimed = topsOf(listing.uploads.filter((upload) => layout?.claim(upload).length));
    if (!layout || claimed === 0 || claimed * 2 < entries) continue;
    // A loose pattern may fit the name of the folder that wraps the class, too.
    const wrapsClass = inner?.layout === layout && topsOf(inner.listing.uploads) > 1;
    return wrapsClass ? inner : { layout, listing };
  }
  return inner;
}

/** A zip of no known layout is a class when it has several entries, none named like a part of one program. */
function asClass(zip: Listing, suite: UploadRules, own: Layout | undefined): Recognised | undefined {
  const inside = unwrap(zip, (upload) => isStray(upload, suite));
  if (inside) return asClass(inside, suite, own);
  const tops = new Set(zip.uploads.filter((upload) => !isStray(upload, suite)).map(({ path }) => splitTop(path)[0]));
  const isPart = (top: string): boolean =>
    PROJECT_PART.test(idInName(top)) || expectedPaths(suite).some((path) => goesBy(top, path));
  return tops.size > 1 && ![...tops].some(isPart) ? { layout: own ?? plain(suite), listing: zip } : undefined;
}

function sortUploads(source: string, order: number, all: Listing, { layout, listing }: Recognised): Download {
  const attempts = new Map<string, Attempt & { uploads: ListedFile[] }>();
  const accounted = new Set<string>();
  for (const upload of listing.uploads) {
    if (layout.ownFiles?.includes(upload.path)) accounted.add(upload.origin);
    for (const { path, ...claim } of layout.claim(upload)) {
      const key = JSON.stringify([claim.id, claim.attempt]);
      const attempt = attempts.get(key) ?? { ...claim, source, order, uploads: [] };
      attempt.uploads.push({ ...upload, path });
      attempts.set(key, attempt);
      accounted.add(upload.origin);
    }
  }
  const unmatched = all.uploads
    .filter(({ origin }) => !accounted.has(origin))
    .map((upload) => {
      const path = posix.basename(upload.path);
      return { upload, asAttempt: { id: idInName(path), source, order, uploads: [{ ...upload, path }] } };
    });
  return { layout: layout.name, attempts: [...attempts.values()], unmatched };
}
