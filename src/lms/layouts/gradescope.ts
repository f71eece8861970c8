import { parseDocument } from 'yaml';
import * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { toText } from '../../core/text/bytes.js';
import { splitTop } from '../../core/text/path.js';
import type { ListedFile, Listing } from '../../node/uploads/listing.js';
import type { Claim, Layout } from './layout.js';

const METADATA = 'submission_metadata.yml';
const METADATA_BYTES = 64 * MB;

const Text = z
  .string()
  .nullish()
  .transform((value) => (!value || /^(~|null)$/.test(value) ? undefined : value.trim().normalize('NFC')));
const Submitters = z.array(z.object({ ':name': Text, ':sid': Text, ':email': Text }));
const Metadata = z.record(
  z.string(),
  z.object({ ':submitters': z.union([Submitters, Text.transform(() => [])]), ':created_at': Text }),
);

type Owner = Pick<Claim, 'id' | 'student' | 'team' | 'submittedAt'>;

export async function gradescope({ files }: Listing): Promise<Layout | undefined> {
  const metadata = files.find(({ path }) => path === METADATA);
  if (!metadata) return undefined;
  const owners = await readOwners(metadata);
  return {
    name: 'Gradescope',
    ownFiles: [METADATA],
    claim({ path }) {
      const [folder, file] = splitTop(path);
      if (file === undefined) return [];
      return (owners.get(folder) ?? []).map((owner) => ({ ...owner, attempt: folder, path: file }));
    },
  };
}

/** The owners of each folder. Each member of a group gets the group's submission. */
async function readOwners(metadata: ListedFile): Promise<Map<string, Owner[]>> {
  const unreadable = (reason = ''): InputError =>
    new InputError(`${metadata.origin}: cannot be read (${reason}). Export the submissions again`);
  const { content } = await metadata.read(METADATA_BYTES);
  // The failsafe schema keeps an id such as 0013 as text. Ruby writes an alias wherever a value repeats.
  const document = parseDocument(toText(content), { schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  if (document.errors.length > 0) throw unreadable(document.errors[0]?.message.split(':\n')[0]);
  const read = Metadata.safeParse(document.toJS({ maxAliasCount: -1 }));
  if (!read.success) throw unreadable(`unexpected content at ${read.error.issues[0]?.path.join(' ') || 'the top'}`);
  return new Map(
    Object.entries(read.data).map(([folder, entry]) => {
      const submittedAt = isoTime(entry[':created_at']);
      const owners = entry[':submitters'].map(({ ':name': name, ':sid': sid, ':email': email }) => ({
        id: sid || email || folder,
        submittedAt,
        ...(entry[':submitters'].length > 1 && { team: { id: folder } }),
        ...(name && { student: { name } }),
      }));
      return [folder, owners.length > 0 ? owners : [{ id: folder, submittedAt }]];
    }),
  );
}

/** Ruby writes `2026-03-06 23:10:05.123456000 -03:00`, or `Z` for the offset. */
function isoTime(text = ''): string | undefined {
  const [, day, time, offset = ''] =
    /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?$/.exec(text) ?? [];
  return day && `${day}T${time}${offset.replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
}
