import { dirname } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { MAX_FILE_BYTES, MAX_SUITE_BYTES, MAX_TESTS, MB } from '../core/model/limits.js';
import { once } from '../core/once.js';
import { sum } from '../core/score/points.js';
import { sameBytes, toText } from '../core/text/bytes.js';
import { toLf, toUtf8 } from '../core/text/encoding.js';
import { listed } from '../core/text/listed.js';
import { visible } from '../core/text/visible.js';
import { isInside, shownPath, type Tree } from './tree.js';

/** Stops the loading immediately. Looking for more problems would use the time and memory that the size limit saves. */
export class SuiteTooLarge extends InputError {}

/** Reads the files of one suite. It records their total size, their folders, and warnings about them. */
export class SuiteReader {
  readonly #folders = new Set<string>();
  readonly #pathsByWarning = new Map<string, Set<string>>();
  readonly #contents = new Map<string, Uint8Array>();
  /** Many tests may name one large file, and each conversion makes a copy. */
  readonly #texts = new Map<string, Uint8Array>();
  #bytes = 0;

  constructor(
    readonly tree: Tree,
    readonly path: string,
    /** Test files are read byte for byte, with no conversion. */
    readonly verbatim = false,
  ) {}

  raw(path: string): Uint8Array {
    return once(this.#contents, path, () => {
      const content = this.tree.read(path, MAX_FILE_BYTES);
      this.#bytes += content.length;
      this.#checkTotal(this.#bytes);
      return content;
    });
  }

  /** Refuses these files before any of them is read, if they would take the suite past its size limit. */
  checkSize(paths: readonly string[]): void {
    const unread = [...new Set(paths)].filter((path) => !this.#contents.has(path));
    const sizes = new Map(unread.map((path) => this.tree.measure(path)).map(({ key, bytes }) => [key, bytes]));
    // A file that is too large by itself gets its own error when it is read.
    this.#checkTotal(this.#bytes + sum([...sizes.values()].filter((bytes) => bytes <= MAX_FILE_BYTES)));
  }

  #checkTotal(bytes: number): void {
    if (bytes <= MAX_SUITE_BYTES) return;
    const message = `its files together are larger than the limit of ${MAX_SUITE_BYTES / MB} MB`;
    throw new SuiteTooLarge(`${visible(shownPath(this.path))}: ${message}`);
  }

  /** Reads a test's file and converts it to UTF-8 with LF line ends. A binary file is not changed. */
  text(path: string): Uint8Array {
    return once(this.#texts, path, () => this.#convert(path));
  }

  #convert(path: string): Uint8Array {
    const { bytes, content, encoding } = this.#decode(path);
    if (encoding === 'binary' || this.verbatim) return bytes;
    if (encoding === 'Windows-1252') this.warn(path, 'not UTF-8, so it was read as Windows-1252');
    if (encoding === 'mixed')
      this.warn(path, 'mixes UTF-8 with another encoding, such as Windows-1252; its bytes were kept');
    const text = toLf(content);
    const mark = endMarkAt(text);
    return mark < 0 ? text : text.subarray(0, mark);
  }

  /**
   * Reads an expected file unchanged, for `compare: exact`. Warns about bytes that an editor may have added, because
   * they would make every program fail.
   */
  exact(path: string): Uint8Array {
    const { bytes, content, encoding } = this.#decode(path);
    const features = [
      ...(encoding === 'UTF-8' ? [] : [encoding === 'mixed' ? 'mixed encodings' : encoding]),
      ...(content.includes(0x0d) ? [toText(content).includes('\r\n') ? 'CRLF line ends' : 'CR line ends'] : []),
      ...(endMarkAt(toLf(content)) < 0 ? [] : ['a final Ctrl-Z']),
    ];
    if (encoding !== 'binary' && !this.verbatim && features.length > 0) {
      this.warn(
        path,
        `saved with ${features.join(' and ')}, which "compare: exact" makes a program match byte for byte`,
      );
    }
    return bytes;
  }

  /** Records a file or folder that a student's program must not read. */
  markPrivate(path: string): void {
    // A broken link has no real path. Reading it gives the error.
    const real = this.tree.zip ?? (this.tree.kindOf(path) ? this.tree.realPath(path) : path);
    this.#folders.add(!this.tree.zip && this.tree.kindOf(real) === 'folder' ? real : dirname(real));
  }

  warn(path: string, warning: string): void {
    once(this.#pathsByWarning, warning, () => new Set()).add(path);
  }

  /** The private folders, without those that are inside another one. */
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
    this.markPrivate(path);
    const { content, encoding } = toUtf8(bytes);
    // An image may have no zero byte. Only its other control characters then show that it is not Windows-1252 text.
    const isUncertain = encoding === 'Windows-1252' || encoding === 'mixed';
    const isBinary = isUncertain && bytes.some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1a));
    return { bytes, content, encoding: isBinary ? 'binary' : encoding };
  }
}

export function checkTestCount(path: string, count: number): void {
  if (count > MAX_TESTS)
    throw new SuiteTooLarge(`${visible(shownPath(path))}: holds more than the limit of ${MAX_TESTS} tests`);
}

/** Whether the conversion of test files would leave this content unchanged. */
export function isClean(content: Uint8Array): boolean {
  return sameBytes(toLf(toUtf8(content).content), content) && endMarkAt(content) < 0;
}

export function listPaths(paths: readonly string[]): string {
  return listed(paths.map(shownPath), 3);
}

/** The position of a final Ctrl-Z, or -1. DOS ended text files with it, and the Windows `copy` command still does. */
function endMarkAt(text: Uint8Array): number {
  const at = text.length - (text.at(-1) === 0x0a ? 2 : 1);
  return text[at] === 0x1a ? at : -1;
}
