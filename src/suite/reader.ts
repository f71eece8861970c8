import { dirname } from 'node:path';
import { MAX_FILE_BYTES, MAX_SUITE_BYTES } from '../core/format/bounds.js';
import { InputError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import { sameBytes, toText } from '../core/text/bytes.js';
import { toLf, toUtf8 } from '../core/text/encoding.js';
import { listed } from '../core/text/listed.js';
import { visible } from '../core/text/visible.js';
import { isInside, shownPath, type Tree } from './tree.js';

/** Ends the load at once: to go on collecting problems would take the time and memory that the bound is there to save. */
export class SuiteTooLarge extends InputError {}

/** Reads the files of one suite, and keeps account of their size, their folders and what was odd about them. */
export class SuiteReader {
  readonly #folders = new Set<string>();
  readonly #pathsByWarning = new Map<string, Set<string>>();
  readonly #contents = new Map<string, Uint8Array>();
  #bytes = 0;

  constructor(
    readonly tree: Tree,
    readonly path: string,
    /** Test files are taken byte for byte. */
    readonly verbatim = false,
  ) {}

  raw(path: string): Uint8Array {
    const known = this.#contents.get(path);
    if (known) return known;
    const content = this.tree.read(path, MAX_FILE_BYTES);
    this.#bytes += content.length;
    if (this.#bytes > MAX_SUITE_BYTES) {
      const limit = `${MAX_SUITE_BYTES / MB} MB`;
      throw new SuiteTooLarge(
        `${visible(shownPath(this.path))}: its files together are larger than the limit of ${limit}`,
      );
    }
    this.#contents.set(path, content);
    return content;
  }

  /** A test's file as clean UTF-8 with LF, unless it is not text. */
  text(path: string): Uint8Array {
    const { bytes, content, encoding } = this.#decode(path);
    if (encoding === 'binary' || this.verbatim) return bytes;
    if (encoding === 'Windows-1252') this.warn(path, 'not UTF-8, so it was read as Windows-1252');
    if (encoding === 'mixed')
      this.warn(path, 'mixes UTF-8 with another encoding, such as Windows-1252; its bytes were kept');
    const text = toLf(content);
    const mark = endMarkAt(text);
    return mark < 0 ? text : text.subarray(0, mark);
  }

  /** An expected file for a comparison of bytes, where what an editor added would fail every program. */
  exact(path: string): Uint8Array {
    const { bytes, content, encoding } = this.#decode(path);
    const oddities = [
      ...(encoding === 'UTF-8' ? [] : [encoding === 'mixed' ? 'mixed encodings' : encoding]),
      ...(content.includes(0x0d) ? [toText(content).includes('\r\n') ? 'CRLF line ends' : 'CR line ends'] : []),
      ...(endMarkAt(toLf(content)) < 0 ? [] : ['a final Ctrl-Z']),
    ];
    if (encoding !== 'binary' && !this.verbatim && oddities.length > 0) {
      this.warn(
        path,
        `saved with ${oddities.join(' and ')}, which "compare: exact" makes a program match byte for byte`,
      );
    }
    return bytes;
  }

  /** Notes a file or folder that a student's program must not read. */
  guard(path: string): void {
    const real = this.tree.zip ?? this.tree.realPath(path);
    this.#folders.add(!this.tree.zip && this.tree.kindOf(real) === 'folder' ? real : dirname(real));
  }

  warn(path: string, warning: string): void {
    this.#pathsByWarning.set(warning, (this.#pathsByWarning.get(warning) ?? new Set<string>()).add(path));
  }

  /** The outermost of the guarded folders. */
  folders(): string[] {
    const outermost: string[] = [];
    for (const folder of [...this.#folders].sort()) {
      if (!outermost.some((other) => isInside(other, folder))) outermost.push(folder);
    }
    return outermost;
  }

  /** One line for all the files that share a warning. */
  warnings(): string[] {
    return [...this.#pathsByWarning].map(([warning, paths]) => visible(`${listPaths([...paths])}: ${warning}`));
  }

  #decode(path: string): ReturnType<typeof toUtf8> & { readonly bytes: Uint8Array } {
    const bytes = this.raw(path);
    this.guard(path);
    const { content, encoding } = toUtf8(bytes);
    // An image may have no zero byte, and would pass for Windows-1252 but for its other control characters.
    const isGuess = encoding === 'Windows-1252' || encoding === 'mixed';
    const isBinary = isGuess && bytes.some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1a));
    return { bytes, content, encoding: isBinary ? 'binary' : encoding };
  }
}

/** Whether content would come back the same from a test file that is not read verbatim. */
export function isClean(content: Uint8Array): boolean {
  return sameBytes(toLf(toUtf8(content).content), content) && endMarkAt(content) < 0;
}

export function listPaths(paths: readonly string[]): string {
  return listed(paths.map(shownPath), 3);
}

/** DOS ended text with Ctrl-Z, and `copy` still does. */
function endMarkAt(text: Uint8Array): number {
  const at = text.length - (text.at(-1) === 0x0a ? 2 : 1);
  return text[at] === 0x1a ? at : -1;
}
