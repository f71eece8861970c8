import { InputError } from '../../core/messages/errors.js';
import { toText } from '../../core/text/bytes.js';
import { toUtf8 } from '../../core/text/encoding.js';
import type { ListedFile, Listing } from '../../node/uploads/listing.js';
import { commonPrefix, type Layout } from './layout.js';

/** `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, or `.txt` for the receipt. The word `attempt` may be translated. */
const ENTRY = /^([^/]+?_[^/]+?)_\p{L}+_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt)$/su;
const RECEIPT_BYTES = 1 << 20;

export async function blackboard({ files }: Listing): Promise<Layout> {
  const stems = new Set<string>();
  const receipts = new Map<string, { id: string; name: string }>();
  for (const file of files) {
    const [, stem, , , , , name] = ENTRY.exec(file.path) ?? [];
    if (stem === undefined) continue;
    stems.add(stem);
    const person = name === undefined ? await personIn(file) : undefined;
    if (person && stem.endsWith(`_${person.id}`)) receipts.set(stem, person);
  }
  // Titles and usernames may both contain underscores. A receipt shows where the title ends. Without a receipt, the
  // title is the prefix that all names share.
  const [known] = receipts;
  const title = known ? known[0].slice(0, -known[1].id.length) : commonPrefix([...stems], '_');
  return {
    name: 'Blackboard',
    claim({ path }) {
      const [, stem, day, hour, minute, second, file = ''] = ENTRY.exec(path) ?? [];
      if (!stem?.startsWith(title)) return [];
      const name = receipts.get(stem)?.name;
      const submittedAt = `${day}T${hour}:${minute}:${second}`;
      const id = stem.slice(title.length);
      return [{ id, attempt: submittedAt, submittedAt, path: file, ...(name && { student: { name } }) }];
    },
  };
}

/** A receipt starts with `Name: Full Name (username)`. The label is in the site's language. */
async function personIn(receipt: ListedFile): Promise<{ id: string; name: string } | undefined> {
  try {
    const start = toText(toUtf8((await receipt.read(RECEIPT_BYTES)).content).content.subarray(0, 500));
    const [, name, id] = /^[^:\n]+:(.*)\((.+)\)\s*$/.exec(start.normalize('NFC').split('\n')[0] ?? '') ?? [];
    return id === undefined || name === undefined ? undefined : { id, name: name.trim() };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
