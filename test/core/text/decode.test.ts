import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBytes, toText } from '../../../src/core/text/bytes.js';
import { decode, decodeStart, strayByte } from '../../../src/core/text/decode.js';
import { toLf, toUtf8 } from '../../../src/core/text/encoding.js';
import { visible } from '../../../src/core/text/visible.js';

test('decoding loses no byte', () => {
  const encode = (text: string) =>
    Buffer.concat([...text].map((each) => (strayByte(each) ? Buffer.of(strayByte(each)) : Buffer.from(each))));
  const piece = fc.oneof(fc.uint8Array({ maxLength: 4 }), fc.string({ unit: 'binary', maxLength: 2 }));
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.concat(pieces.map((each) => Buffer.from(each)));
    return encode(decode(bytes)).equals(bytes);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test('a cut never falls inside a character', () => {
  expect([1, 2, 3, 4, 6, 7].map((limit) => decodeStart(Buffer.from('aé😀'), limit))).toEqual([
    'a',
    'a',
    'aé',
    'aé',
    'aé',
    'aé😀',
  ]);
});

test('nothing that steers a terminal, or hides, is shown as it is', () => {
  expect(visible('a\x1b[2J\0\r\x9b\u202e\u00a0é b')).toBe('a\\u{001B}[2J\\0\\r\\u{009B}\\u{202E}\\u{00A0}é b');
});

test.each([
  ['UTF-8 with a BOM', Buffer.from('\ufeffação €\n')],
  ['UTF-16', Buffer.from('\ufeffação €\n', 'utf16le')],
  ['UTF-16', Buffer.from('\ufeffação €\n', 'utf16le').swap16()],
  ['UTF-16', Buffer.from('ação €\n', 'utf16le')],
  ['Windows-1252', Buffer.from('a\xe7\xe3o \x80\n', 'latin1')],
])('%s becomes clean UTF-8', (encoding, bytes) => {
  const clean = toUtf8(bytes);
  expect([clean.encoding, toText(clean.content)]).toEqual([encoding, 'ação €\n']);
});

test('line ends become LF', () => {
  for (const text of ['a\r\nb\r\n', 'a\rb\r', 'a\r\r\nb\n']) expect(toText(toLf(toBytes(text)))).toBe('a\nb\n');
});
