import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { translate } from '../../core/messages/catalogue.js';
import { describeError, errorCode, InputError } from '../../core/messages/errors.js';
import { zipMessages } from '../../core/messages/suite.js';
import type { NamedFile } from '../../core/model/program.js';
import { sum } from '../../core/score/points.js';
import { compareText } from '../../core/text/natural-order.js';
import { visible } from '../../core/text/visible.js';
import { fileError, isJunk, requireFile, type SizeLimits, tooLarge } from './read.js';

export interface ZipEntry {
  /** In NFC, with `/` as the separator. If it points outside the zip, `read` throws. */
  readonly path: string;
  /** The size that the zip declares. `read` throws if the real size differs. */
  readonly bytes: number;
  /** An error in this entry is thrown only here, so that the other entries can still be read. */
  read(limitBytes: number): Promise<NamedFile>;
}

export interface OpenZip {
  /** The files, without junk, sorted by path. */
  readonly entries: readonly ZipEntry[];
  close(): void;
}

/** The characters of CP850 for the bytes 80 to FF. Every accented Latin letter of CP437 has the same byte in CP850. */
const CP850 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
  '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0';

const UTF8_NAME_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const FILE_TYPE_BITS = 0o170000;
const LINK = 0o120000;
const FOLDER = 0o040000;

/** All the files of a zip. `name` is what to call it in messages. */
export async function readZip(
  source: string | Uint8Array,
  limits: SizeLimits,
  name = nameOf(source),
): Promise<NamedFile[]> {
  const zip = await openZip(source, limits.files, name);
  try {
    if (sum(zip.entries.map(({ bytes }) => bytes)) > limits.bytes) throw tooLarge(visible(name), limits.bytes);
    const files: NamedFile[] = [];
    for (const entry of zip.entries) {
      if (entry.path === files.at(-1)?.path) throw zipError((m) => m.repeated(name, entry.path));
      files.push(await entry.read(limits.bytes));
    }
    return files;
  } finally {
    zip.close();
  }
}

/** Lists a zip without reading its files. The caller must close it. */
export async function openZip(source: string | Uint8Array, maxFiles: number, name = nameOf(source)): Promise<OpenZip> {
  if (typeof source === 'string') requireFile(source, name);
  const { default: yauzl } = await import('yauzl');
  // Names and sizes are checked here for each entry, because the library would reject the whole zip for one bad entry.
  const options = { autoClose: false, lazyEntries: true, decodeStrings: false, validateEntrySizes: false };
  let zip: ZipFile | undefined;
  try {
    const opened = await (typeof source === 'string'
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(Buffer.from(source), options));
    zip = opened;
    const entries: ZipEntry[] = [];
    for await (const entry of opened.eachEntry()) {
      const stated = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, true);
      const path = pathOf(entry, stated);
      const isFolder = path === '' || path.endsWith('/') || (modeOf(entry) & FILE_TYPE_BITS) === FOLDER;
      if (isFolder || (!pointsOutside(path) && path.split('/').some(isJunk))) continue;
      if (entries.length >= maxFiles) throw fileError((m) => m.tooManyFiles(name, maxFiles));
      const read = (limit: number): Promise<NamedFile> => readEntry(opened, entry, name, path, limit);
      entries.push({ path, bytes: entry.uncompressedSize, read });
    }
    return { entries: entries.sort((a, b) => compareText(a.path, b.path)), close: () => opened.close() };
  } catch (error) {
    zip?.close();
    if (error instanceof InputError) throw error;
    const code = errorCode(error);
    if (code === 'EACCES') throw fileError((m) => m.unreadable(name, code));
    const reason = describeError(error).split('. ')[0] ?? '';
    throw zipError((m) => (reason.includes('encryption') ? m.encrypted(name) : m.broken(name, reason)));
  }
}

async function readEntry(zip: ZipFile, entry: Entry, name: string, path: string, limit: number): Promise<NamedFile> {
  if (pointsOutside(path)) throw zipError((m) => m.outside(name, path));
  if ((modeOf(entry) & FILE_TYPE_BITS) === LINK) throw zipError((m) => m.link(name, path));
  if (entry.isEncrypted()) throw zipError((m) => m.encrypted(name));
  if (!entry.canDecodeFileData()) throw zipError((m) => m.method(name, path, entry.compressionMethod));
  if (entry.uncompressedSize > limit) throw tooLarge(visible(`${name}/${path}`), limit);
  const content = await new Promise<Buffer>((resolve, reject) => {
    const damaged = (): void => reject(zipError((m) => m.damaged(name, path)));
    zip.openReadStreamPromise(entry).then((stream) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      stream.on('error', damaged).on('end', () => resolve(Buffer.concat(chunks)));
      stream.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= entry.uncompressedSize) return void chunks.push(chunk);
        reject(zipError((m) => m.largerThanDeclared(name, path)));
        stream.destroy();
      });
    }, damaged);
  });
  if (content.length !== entry.uncompressedSize || crc32(content) !== entry.crc32) {
    throw zipError((m) => m.damaged(name, path));
  }
  return { path, content, ...((modeOf(entry) & 0o100) !== 0 && { executable: true }) };
}

/** macOS writes names in UTF-8 without setting the flag, and Windows writes them in its DOS code page. */
function pathOf(entry: Entry, stated: string): string {
  const saysUnicode =
    (entry.generalPurposeBitFlag & UTF8_NAME_FLAG) !== 0 ||
    entry.extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
  const raw = entry.fileNameRaw;
  const fromCp850 = (): string =>
    raw.toString('latin1').replace(/[\x80-\xff]/g, (c) => CP850.charAt(c.charCodeAt(0) - 0x80));
  return portableName(saysUnicode ? stated : isUtf8(raw) ? raw.toString() : fromCp850());
}

/** An entry's name in NFC, with `/` as the separator. */
export function portableName(name: string): string {
  return name
    .normalize('NFC')
    .replace(/[\\/]+/g, '/')
    .replace(/(?<=^|\/)\.\//g, '');
}

export function pointsOutside(path: string): boolean {
  return /^\/|^[a-z]:|(^|\/)\.\.(\/|$)|\0/i.test(path);
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}

function nameOf(source: string | Uint8Array): string {
  return typeof source === 'string' ? source : 'zip';
}

function zipError(say: (messages: typeof zipMessages.en) => string): InputError {
  return new InputError(translate(zipMessages, (m) => visible(say(m))));
}
