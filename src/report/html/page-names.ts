import { fingerprint } from '../../node/files/fingerprint.js';

const PLAIN = /^\w[\w.@+-]{0,99}$/;
/** Windows reserves these names for devices, with any extension. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Gives each id a file name that is valid on every system, and unique even on a case-insensitive file system. */
export function pageNamer(ids: readonly string[]): (id: string) => string {
  const uses = new Map<string, number>();
  for (const id of ids) uses.set(id.toLowerCase(), (uses.get(id.toLowerCase()) ?? 0) + 1);
  return (id) => {
    if (PLAIN.test(id) && !RESERVED.test(id) && uses.get(id.toLowerCase()) === 1) return `${id}.html`;
    const words = id.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? ['student'];
    // A plain id has no tilde, so this name cannot collide with one.
    return `${words.join('-').slice(0, 60)}~${fingerprint(id).slice(0, 12)}.html`;
  };
}
