/** Tells what a file is from its first bytes, whatever its name says. */
import type { FileFormat } from '../model/reason.js';
import { fromCharCodes } from '../text/bytes.js';

const SAMPLE_BYTES = 4096;

/** In order. Each pattern reads one character for each byte. */
const SIGNATURES: readonly (readonly [FileFormat, RegExp])[] = [
  ['document', signature('PK\x03\x04.{26}(\\[Content_Types]|_rels/|word/|docProps/|mimetype)|\xd0\xcf\x11\xe0')],
  ['zip', signature('PK(\x03\x04|\x05\x06)')],
  ['rar', signature('Rar!\x1a\x07')],
  ['7z', signature('7z\xbc\xaf\x27\x1c')],
  ['gzip', signature('\x1f\x8b')],
  ['bzip2', signature('BZh\\d1AY&SY')],
  ['xz', signature('\xfd7zXZ\0')],
  ['zstd', signature('\\(\xb5/\xfd')],
  ['tar', signature('.{257}ustar(\0| +\0)')],
  ['pdf', signature('%PDF-\\d')],
  ['image', signature('\x89PNG|\xff\xd8\xff|GIF8[79]a')],
  // ELF, Mach-O, Java's classes, Windows programs, static libraries, precompiled headers and WebAssembly
  [
    'compiled',
    signature('\x7fELF|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe|MZ.{58}..\0\0|!<(arch|thin)>\n|gpch[C+]\\d|\0asm'),
  ],
  ['rtf', signature('\\{\\\\rtf\\d')],
  ['notebook', signature('(\xef\xbb\xbf)?\\s*\\{\\s*"(cells"\\s*:\\s*\\[|nbformat"|metadata".*"(kernelspec|colab)")')],
  ['html', signature('(\xef\xbb\xbf)?\\s*<(!DOCTYPE html|!doctype html|html[\\s>])')],
  // Of Windows, of macOS, and of Git LFS
  ['shortcut', signature('L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|version https://git-lfs\\.')],
];

export const ARCHIVE_FORMATS: readonly FileFormat[] = ['zip', 'rar', '7z', 'gzip', 'bzip2', 'xz', 'zstd', 'tar'];

/** The names of archives. Canvas turns a second `lab.tar.gz` into `lab.tar-1.gz`. */
export const ARCHIVE_NAME = /\.(zip|rar|7z|tar|tgz|tbz2?|txz|tar(-\d+| ?\(\d+\))?\.(gz|bz2|xz|zst))$/i;

/** Undefined for plain text, and for a format that is not listed. */
export function formatOf(content: Uint8Array): FileFormat | undefined {
  const start = fromCharCodes(content.subarray(0, SAMPLE_BYTES));
  return SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0];
}

function signature(pattern: string): RegExp {
  return new RegExp(`^(${pattern})`, 's');
}
