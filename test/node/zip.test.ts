import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { InputError } from '../../src/core/messages/errors.js';
import { openZip, readZip } from '../../src/node/files/zip.js';
import { folderWith } from '../support/folder.js';

const LIMITS = { bytes: 2 ** 20, files: 10 };

function zipOf(files: Record<string, string>) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]))),
  );
}

/** A zip of one file, with its record in the central directory changed. */
function altered(
  change: (record: Buffer) => unknown,
  files: Record<string, string> = { 'a.txt': 'x'.repeat(100_000) },
) {
  const zip = zipOf(files);
  change(zip.subarray(zip.indexOf('PK\x01\x02')));
  return zip;
}

const pathsOf = async (zip: Buffer) => (await readZip(zip, LIMITS)).map((file) => file.path);

it('reads a file or a buffer, without junk and folders', async () => {
  const zip = zipOf({ 'b/': '', 'b/c.py': 'c', './a': '', '__MACOSX/b/._c.py': '', 'b/.DS_Store': '', 'd\\e.py': 'e' });
  const files = [
    { path: 'a', content: Buffer.from('') },
    { path: 'b/c.py', content: Buffer.from('c') },
    { path: 'd/e.py', content: Buffer.from('e') },
  ];
  expect(await readZip(zip, LIMITS)).toEqual(files);
  expect(await readZip(`${folderWith({ 'x.zip': zip })}/x.zip`, LIMITS)).toEqual(files);
});

it('gives names in NFC, however they were stored', async () => {
  const named = (bytes: Buffer) => altered((record) => bytes.copy(record, 46), { ['n'.repeat(bytes.length)]: '' });
  expect(await pathsOf(zipOf({ ['ação'.normalize('NFD')]: '' }))).toEqual(['ação']);
  expect(await pathsOf(named(Buffer.from('ação'.normalize('NFD'))))).toEqual(['ação']);
  expect(await pathsOf(named(Buffer.from([0x61, 0x87, 0xc6, 0x6f, 0x82, 0xe5])))).toEqual(['açãoéÕ']);
});

it('keeps the executable bit', async () => {
  const [file] = await readZip(
    altered((record) => record.writeUInt16LE(0o100755, 40)),
    LIMITS,
  );
  expect(file?.executable).toBe(true);
});

it.each([
  ['a path with ..', zipOf({ 'a/../../x': '' }), /"a\/..\/..\/x" points outside/],
  ['a path with .. and backslashes', zipOf({ '..\\x': '' }), /points outside/],
  ['an absolute path', zipOf({ '/x': '' }), /points outside/],
  ['a drive', zipOf({ 'C:\\x': '' }), /points outside/],
  ['a link', altered((record) => record.writeUInt16LE(0o120777, 40)), /symbolic link/],
  ['a password', altered((record) => record.writeUInt16LE(1, 8)), /encrypted/],
  ['another compression', altered((record) => record.writeUInt16LE(14, 10)), /compression method \(14\)/],
  ['a false size', altered((record) => record.writeUInt32LE(10, 24)), /larger than the zip declares/],
  ['a wrong checksum', altered((record) => record.writeUInt32LE(1, 16)), /damaged/],
  ['data cut short', altered((record) => record.writeUInt32LE(5, 20)), /damaged/],
  ['a zip cut short', zipOf({ a: 'a' }).subarray(0, 60), /cut short/],
  ['an empty file', Buffer.alloc(0), /not a zip/],
  ['one name twice', zipOf({ 'a/b': '1', 'a\\b': '2' }), /two entries/],
  ['too many bytes', zipOf({ a: 'x'.repeat(600_000), b: 'x'.repeat(600_000) }), /limit of 1 MB/],
  ['too many files', zipOf(Object.fromEntries([...'abcdefghijk'].map((name) => [name, '']))), /limit of 10 files/],
])('refuses %s, in both languages', async (_, zip, message) => {
  const error = await readZip(zip, LIMITS).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(error.text['pt-BR']).not.toBe(error.text.en);
});

it('reads entries one at a time, even after a bad one', async () => {
  const zip = await openZip(`${folderWith({ 'x.zip': zipOf({ '../bad': '', big: 'xxxx', good: 'ok' }) })}/x.zip`, 10);
  const results = await Promise.allSettled(zip.entries.map((entry) => entry.read(3)));
  zip.close();
  expect(zip.entries.map(({ path, bytes }) => [path, bytes])).toEqual([
    ['../bad', 0],
    ['big', 4],
    ['good', 2],
  ]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
});
