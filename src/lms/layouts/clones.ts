import { splitTop } from '../../core/text/path.js';
import type { Listing } from '../../node/uploads/listing.js';
import { commonPrefix, type Layout } from './layout.js';

export const CLONES = 'git clones';

/** GitHub Classroom calls a repository `ASSIGNMENT-USERNAME`, and clones them into `ASSIGNMENT-submissions`. */
export function clones({ name, files, isClone }: Listing): Layout | undefined {
  const folders = [...new Set(files.flatMap(({ path }) => (path.includes('/') ? [splitTop(path)[0]] : [])))];
  const stated = /^(.+-)submissions$/.exec(name)?.[1];
  const isStated = stated !== undefined && folders.some((folder) => folder.startsWith(stated));
  const cloned = folders.filter((folder) => isClone?.(folder));
  if (!isStated && cloned.length < folders.length) return undefined;
  const prefix = isStated ? stated : cloned.length > 1 ? commonPrefix(cloned, '-') : '';
  if (prefix === '') return undefined;
  return {
    name: `${CLONES} named ${prefix}{id}`,
    claim({ path }) {
      const [folder, file] = splitTop(path);
      return file !== undefined && folder.startsWith(prefix) ? [{ id: folder.slice(prefix.length), path: file }] : [];
    },
  };
}
