/** Groups the files of the sources into attempts. Only the file names are used. */

import { dirname, resolve } from 'node:path';
import type { UploadRules } from '../core/model/suite.js';
import { once } from '../core/once.js';
import { fileNameOf, splitTop } from '../core/text/path.js';
import { ARCHIVE_FORMATS, formatOf } from '../core/upload/formats.js';
import { expectedPaths, matchesName } from '../core/upload/names.js';
import { fileError, isZip, readLimited, statOf } from '../node/files/read.js';
import type { Sheet } from '../node/files/sheet.js';
import { type ListedFile, type Listing, listedFile, listTree, listZip, unwrap } from '../node/uploads/listing.js';
import { PROGRAM_LIMITS } from '../node/uploads/unpack.js';
import { isInside } from '../suite/tree.js';
import { blackboard } from './layouts/blackboard.js';
import { canvas } from './layouts/canvas.js';
import { CLONES, clones } from './layouts/clones.js';
import { gradescope } from './layouts/gradescope.js';
import type { Claim, Layout, LayoutFor } from './layouts/layout.js';
import { moodle } from './layouts/moodle.js';
import { byPattern } from './layouts/pattern.js';
import { idInName, isStray, plain } from './layouts/plain.js';

/** `clones` must stay last. */
const LAYOUTS: readonly LayoutFor[] = [gradescope, () => moodle, blackboard, canvas, clones];

/** Common names of a project's folders. They are never taken for a student's id. */
const PROJECT_PART = /^(main|__main__|src|lib|include|tests?)$/i;

/** What one student handed in at one time. */
export interface Attempt extends Omit<Claim, 'path'> {
  readonly files: readonly ListedFile[];
  readonly layout: string;
  /** The source that it came from, and the position of that source on the command line. */
  readonly source: string;
  readonly order: number;
}

export interface Download {
  readonly layout: string;
  readonly attempts: readonly Attempt[];
  /** The files that match no student. `asAttempt` is used if the file's name turns out to be an id on the roster. */
  readonly unmatched: readonly { readonly file: ListedFile; readonly asAttempt: Attempt }[];
  readonly warnings: readonly string[];
}

interface Recognised {
  readonly layout: Layout;
  readonly listing: Listing;
}

/** `keepOpen` is called with each zip, which must stay open while its attempts are read. */
export async function readDownloads(
  sources: readonly string[],
  suite: UploadRules,
  { pattern, out, roster }: { readonly pattern?: string; readonly out?: string; readonly roster?: Sheet },
  keepOpen: (zip: { close(): void }) => void,
): Promise<Download[]> {
  const own = pattern === undefined ? undefined : byPattern(pattern);
  const known = LAYOUTS.map((layoutFor) => (listing: Listing) => layoutFor(listing, roster));
  const layouts = own ? [() => own, ...known] : known;
  const downloads: Download[] = [];
  /** Single files from one folder, as a shell's `*` gives them, count as one source, so none is later than another. */
  const singles = new Map<string, { order: number; files: ListedFile[] }>();
  const add = (source: string, order: number, all: Listing, found?: Recognised): void =>
    void downloads.push(groupFiles(source, order, all, found ?? { layout: own ?? plain(suite), listing: all }));
  for (const [order, source] of sources.entries()) {
    const stats = statOf(source);
    if (!stats) throw fileError((m) => m.notFound(source));
    if (stats.isDirectory()) {
      const tree = listTree(source);
      // With `aval grade SUITE .`, the output folder is next to the submissions.
      const isOutput = ({ origin }: ListedFile): boolean =>
        out !== undefined && isInside(resolve(out), resolve(origin));
      const listing = { ...tree, files: tree.files.filter((file) => !isOutput(file)) };
      const found = await recognise(listing, layouts, suite);
      // A later source may hold a single clone, which has no common prefix to find. So this prefix is tried for it too.
      if (found?.layout.name.startsWith(CLONES)) layouts.splice(-1, 0, () => found.layout);
      add(source, order, listing, found);
      continue;
    }
    const zip = isZip(source) ? await listZipUnlessRenamed(source) : undefined;
    if (zip) keepOpen(zip);
    const found = zip && ((await recognise(zip, layouts, suite)) ?? asClass(zip, suite, own));
    if (zip && found) {
      add(source, order, zip, found);
      continue;
    }
    zip?.close();
    const beside = singles.get(dirname(source)) ?? { order, files: [] };
    singles.set(dirname(source), { order, files: [...beside.files, listedFile(source)] });
  }
  for (const [folder, { order, files }] of singles) {
    const listing = { name: '', files };
    add(folder, order, listing, await recognise(listing, layouts, suite));
  }
  return downloads;
}

/** Another kind of archive that was renamed to `.zip` is one student's work, and must not stop the others. */
async function listZipUnlessRenamed(path: string): Promise<(Listing & { close(): void }) | undefined> {
  try {
    return await listZip(path);
  } catch (error) {
    const isSmall = (statOf(path)?.size ?? 0) <= PROGRAM_LIMITS.bytes;
    const format = isSmall ? formatOf(readLimited(path, PROGRAM_LIMITS.bytes)) : undefined;
    if (format && format !== 'zip' && ARCHIVE_FORMATS.includes(format)) return undefined;
    throw error;
  }
}

/** The first layout that matches at least half of the top-level entries. It also looks inside wrapper folders. */
async function recognise(
  listing: Listing,
  layouts: readonly ((listing: Listing) => ReturnType<LayoutFor>)[],
  suite: UploadRules,
): Promise<Recognised | undefined> {
  const entries = topNames(listing.files.filter((file) => !isStray(file, suite))).length;
  const inside = unwrap(listing, (file) => isStray(file, suite));
  const inner = inside && (await recognise(inside, layouts, suite));
  for (const layoutFor of layouts) {
    const layout = await layoutFor(listing);
    const claimed = topNames(listing.files.filter((file) => layout?.claim(file).length)).length;
    if (!layout || claimed === 0 || claimed * 2 < entries) continue;
    // A broad pattern may also match the name of the folder that holds the whole class.
    const wrapsClass = inner?.layout === layout && topNames(inner.listing.files).length > 1;
    return wrapsClass ? inner : { layout, listing };
  }
  return inner;
}

/**
 * A zip with no known layout is taken as a class if it has several entries, and none is named like a part of a program.
 */
function asClass(zip: Listing, suite: UploadRules, own: Layout | undefined): Recognised | undefined {
  const inside = unwrap(zip, (file) => isStray(file, suite));
  if (inside) return asClass(inside, suite, own);
  const tops = topNames(zip.files.filter((file) => !isStray(file, suite)));
  const isPart = (top: string): boolean =>
    PROJECT_PART.test(idInName(top)) || expectedPaths(suite).some((path) => matchesName(top, path));
  return tops.length > 1 && !tops.some(isPart) ? { layout: own ?? plain(suite), listing: zip } : undefined;
}

/** The names of the files and folders at the top level. */
function topNames(files: readonly ListedFile[]): string[] {
  return [...new Set(files.map(({ path }) => splitTop(path)[0]))];
}

function groupFiles(source: string, order: number, all: Listing, { layout, listing }: Recognised): Download {
  const attempts = new Map<string, Attempt & { files: ListedFile[] }>();
  const place = { layout: layout.name, source, order };
  const accounted = new Set<string>();
  for (const file of listing.files) {
    if (layout.ownFiles?.includes(file.path)) accounted.add(file.origin);
    for (const { path, ...claim } of layout.claim(file)) {
      const key = JSON.stringify([claim.id, claim.attempt]);
      const attempt = once(attempts, key, () => ({ ...claim, ...place, files: [] }));
      attempt.files.push({ ...file, path });
      if (claim.doubt) attempts.set(key, { ...attempt, doubt: claim.doubt });
      accounted.add(file.origin);
    }
  }
  const unmatched = all.files
    .filter(({ origin }) => !accounted.has(origin))
    .map((file) => {
      const path = fileNameOf(file.path);
      return { file, asAttempt: { id: idInName(path), ...place, files: [{ ...file, path }] } };
    });
  return { layout: layout.name, attempts: [...attempts.values()], unmatched, warnings: layout.warnings ?? [] };
}
