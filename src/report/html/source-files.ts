import type { NamedFile } from '../../core/model/program.js';
import { decode } from '../../core/text/decode.js';
import type { SourceFile } from './class-data.js';

/** For all of a submission's files together. */
const SHOWN_BYTES = 256 * 1024;

/** A submission's files, the one that was run first, with the text of as many as a page has room for. */
export function sourceFiles(files: readonly NamedFile[], entry: string | undefined): SourceFile[] {
  let room = SHOWN_BYTES;
  return files
    .toSorted((a, b) => Number(b.path === entry) - Number(a.path === entry))
    .map(({ path, content }) => {
      const shown = content.length <= room && !content.includes(0);
      if (shown) room -= content.length;
      return { path, bytes: content.length, ...(shown && { text: decode(content) }) };
    });
}
