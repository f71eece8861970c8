import { InputError } from '../../core/messages/errors.js';
import type { Reason } from '../../core/model/reason.js';
import { once } from '../../core/once.js';
import { toText } from '../../core/text/bytes.js';
import { toUtf8 } from '../../core/text/encoding.js';
import type { ListedFile, Listing } from '../../node/uploads/listing.js';
import { type Claim, commonPrefix, type Layout } from './layout.js';

/** `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, or `.txt` for the receipt. The word `attempt` may be translated. */
const ENTRY = /^([^/]+?_[^/]+?)_\p{L}+_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt)$/su;
const RECEIPT_BYTES = 1 << 20;

interface Entry {
  /** `ASSIGNMENT_USERNAME` */
  readonly stem: string;
  readonly submittedAt: string;
  /** Empty for the receipt. */
  readonly file: string;
}

interface Author {
  readonly id: string;
  readonly name?: string;
}

interface Receipt {
  /** The value on the first line: `Full Name (username)`, or the name of a group. */
  readonly author: string;
  /** The name that the student gave each file, by its name in the download. */
  readonly originals: ReadonlyMap<string, string>;
}

export async function blackboard({ files }: Listing): Promise<Layout> {
  const stems = new Set<string>();
  const people = new Map<string, Author>();
  const receipts = new Map<Entry, Receipt>();
  for (const file of files) {
    const entry = entryOf(file.path);
    if (entry) stems.add(entry.stem);
    const receipt = entry?.file === '' ? await readReceipt(file) : undefined;
    if (!entry || !receipt) continue;
    receipts.set(entry, receipt);
    const author = authorOf(entry, receipt);
    if (author) people.set(entry.stem, author);
  }
  // Titles and usernames may both contain underscores. A receipt shows where the title ends. Without a receipt, the
  // title is the prefix that all names share.
  const [known] = people;
  const title = known ? known[0].slice(0, -known[1].id.length) : commonPrefix([...stems], '_');
  const idOf = ({ stem }: Entry): string => stem.slice(title.length);
  const { entries, doubts } = placeFiles(files, receipts, idOf);
  const claimOf = (entry: Entry): Claim => {
    const { stem, submittedAt, file } = entry;
    const [name, doubt] = [people.get(stem)?.name, doubts.get(attemptOf(entry))];
    return {
      id: idOf(entry),
      attempt: submittedAt,
      submittedAt,
      path: file,
      doubt,
      ...(name && { student: { name } }),
    };
  };
  return {
    name: 'Blackboard',
    claim: ({ path }) => (entries.get(path) ?? []).filter(({ stem }) => stem.startsWith(title)).map(claimOf),
  };
}

/** Finds the attempt of each file: from its name, or from the receipt if Blackboard has replaced that name. */
function placeFiles(
  files: readonly ListedFile[],
  receipts: ReadonlyMap<Entry, Receipt>,
  idOf: (entry: Entry) => string,
): { entries: Map<string, Entry[]>; doubts: Map<string, Reason> } {
  const entries = new Map(files.map(({ path }) => [path, [entryOf(path) ?? []].flat()]));
  const namedFor = new Map<string, string[]>();
  for (const [path, [entry]] of entries) if (entry?.file) once(namedFor, attemptOf(entry), () => []).push(path);
  const doubts = new Map<string, Reason>();
  for (const [receipt, { originals }] of receipts) {
    const own = namedFor.get(attemptOf(receipt)) ?? [];
    const absent: string[] = [];
    for (const [path, original] of originals) {
      const isRepeated = [...originals.values()].filter((each) => each === original).length > 1;
      const entry = { ...receipt, file: isRepeated ? (entryOf(path)?.file ?? path) : original };
      if (own.includes(path)) entries.set(path, [entry]);
      else if (entries.has(path) && !entryOf(path)) entries.get(path)?.push(entry);
      else absent.push(original);
    }
    // A zip may spell an accented name differently from the receipt.
    if (absent.length > own.filter((path) => !originals.has(path)).length)
      doubts.set(attemptOf(receipt), { kind: 'absent-files', files: absent });
  }
  for (const [path, owners] of entries) {
    const ids = [...new Set(owners.map(idOf))];
    if (ids.length > 1)
      for (const owner of owners) doubts.set(attemptOf(owner), { kind: 'uncertain-owner', path, ids });
  }
  return { entries, doubts };
}

/** Undefined if the receipt's author is not the one in its file name. */
function authorOf({ stem }: Entry, { author }: Receipt): Author | undefined {
  const [, name, id] = /^(.*)\((.+)\)$/.exec(author) ?? [];
  if (id !== undefined && stem.endsWith(`_${id}`)) return { id, name: name?.trim() };
  return author !== '' && stem.endsWith(`_${author}`) ? { id: author } : undefined;
}

function entryOf(path: string): Entry | undefined {
  const [, stem, day, hour, minute, second, file = ''] = ENTRY.exec(path) ?? [];
  return stem === undefined ? undefined : { stem, submittedAt: `${day}T${hour}:${minute}:${second}`, file };
}

function attemptOf({ stem, submittedAt }: Entry): string {
  return `${stem}/${submittedAt}`;
}

/**
 * A receipt starts with `Name: AUTHOR`. It ends with two indented lines for each file: its original name, and its
 * name in the download. The labels are in the site's language, and the student writes the text in between.
 */
async function readReceipt(receipt: ListedFile): Promise<Receipt | undefined> {
  try {
    const text = toText(toUtf8((await receipt.read(RECEIPT_BYTES)).content).content).normalize('NFC');
    const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== '');
    const [, author = ''] = /^[^:]+:(.*)$/.exec(lines[0]?.slice(0, 500) ?? '') ?? [];
    const values = lines
      .slice(lines.findLastIndex((line) => !/^\s/.test(line)) + 1)
      .map((line) => line.slice(line.indexOf(':') + 1).trim());
    const originals = values.flatMap((path, at) => {
      const original = at % 2 === 1 && values[at - 1]?.split(/[/\\]/).at(-1);
      return original ? [[path, original] as const] : [];
    });
    return { author: author.trim(), originals: new Map(originals) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
