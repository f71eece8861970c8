import { fingerprint } from '../../node/files/fingerprint.js';

const PLAIN = /^\w[\w.@+-]{0,99}$/;
/** Windows keeps these for devices, whatever the extension. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Gives each of these ids a file name that is safe on any disk, and its own even where capitals make no difference. */
export function pageNamer(ids: readonly string[]): (id: string) => string {
  const uses = new Map<string, number>();
  for (const id of ids) uses.set(id.toLowerCase(), (uses.get(id.toLowerCase()) ?? 0) + 1);
  return (id) => {
    if (PLAIN.test(id) && !RESERVED.test(id) && uses.get(id.toLowerCase()) === 1) return `${id}.html`;
    const words = id.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? ['student'];
    // No plain id has a tilde.
    return `${words.join('-').slice(0, 60)}~${fingerprint(id).slice(0, 12)}.html`;
  };
}
