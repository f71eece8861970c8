import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { reasonOf } from '../../../src/core/messages/reasons.js';
import { pathsOf } from '../../../src/core/upload/files.js';
import { openIntake } from '../../../src/lms/intake.js';
import { zipOf } from '../../support/downloads.js';
import { folderWith } from '../../support/folder.js';

function tarOf(...entries: (HeaderData & { text?: string })[]) {
  const blocks = entries.flatMap(({ text = '', ...data }) => {
    const [header, body] = [Buffer.alloc(512), Buffer.alloc(Math.ceil(text.length / 512) * 512)];
    new Header({ type: 'File', mode: 0o644, size: text.length, ...data }).encode(header, 0);
    body.write(text);
    return [header, body];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** The paths that `s1` handed in, or the reason for a review. */
async function handIn(name: string, content: Uint8Array) {
  const intake = await openIntake([join(folderWith({ [name]: content }), name)], { languages: LANGUAGES });
  const [only] = intake.submissions;
  expect(only?.id).toBe('s1');
  return only && ('read' in only ? pathsOf((await only.read()).files) : reasonOf(only));
}

const LAB = { path: './lab/lab.py', text: 'print(1)' };
const TAR = tarOf(
  { path: './lab/', type: 'Directory' },
  LAB,
  { path: './lab/._lab.py', text: 'x' },
  { path: './lab/env/pyvenv.cfg' },
  { path: './lab/env/bin/python', type: 'SymbolicLink', linkpath: 'python3' },
);

test.for<[string, Uint8Array]>([
  ['s1.tar', TAR],
  ['s1.tar.gz', gzipSync(TAR)],
  ['s1.TGZ', gzipSync(TAR)],
  ['s1.tar-1.gz', gzipSync(TAR)],
  ['s1.zip', gzipSync(TAR)],
  ['s1.rar', zipOf({ 'lab/lab.py': '' })],
  ['s1.zip', zipOf({ 'inner.tgz': gzipSync(TAR) })],
])('%s is opened by its content', async ([name, content]) => {
  expect(await handIn(name, content)).toEqual(['lab/lab.py']);
});

const zeros = (megabytes: number) => Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(1 << 20))));

test.for<[string, string, () => Uint8Array]>([
  ['is a RAR archive', 's1.zip', () => Buffer.from('Rar!\x1a\x07\x01\0')],
  ['is a 7-Zip archive', 's1.7z', () => Buffer.from('7z\xbc\xaf\x27\x1c', 'latin1')],
  ['is an xz archive', 's1.tar.gz', () => Buffer.from('\xfd7zXZ\0', 'latin1')],
  ['points outside', 's1.tar', () => tarOf({ ...LAB, path: '../lab.py' })],
  ['points outside', 's1.tar', () => tarOf({ ...LAB, path: '/lab.py' })],
  ['is a link', 's1.tar', () => tarOf(LAB, { path: 'a.py', type: 'SymbolicLink', linkpath: 'b.py' })],
  ['is a link', 's1.tar', () => tarOf(LAB, { path: 'a.py', type: 'Link', linkpath: 'b.py' })],
  ['special file', 's1.tar', () => tarOf(LAB, { path: 'a.py', type: 'SparseFile' })],
  ['two files are called', 's1.tar', () => tarOf(LAB, { ...LAB, text: 'other' })],
  ['cut short', 's1.tar', () => tarOf({ ...LAB, text: 'x'.repeat(2000) }).subarray(0, 1500)],
  ['cut short', 's1.tgz', () => gzipSync(TAR).subarray(0, 60)],
  ['not a tar archive', 's1.tgz', () => gzipSync(gzipSync(TAR))],
  ['limit of 128 MB', 's1.tgz', () => zeros(1000)],
  ['limit of 32 MB', 's1.tgz', () => Buffer.concat([gzipSync(tarOf({ path: 'a', size: 33 << 20 })), zeros(33)])],
  ['limit of 2000 files', 's1.tar', () => tarOf(...Array.from({ length: 2001 }, (_, n) => ({ path: `${n}.py` })))],
  ['limit of 20000 files', 's1.tar', () => Buffer.concat(Array(20_001).fill(tarOf({ path: 'a' }).subarray(0, 512)))],
])('an archive goes to review: %s (%s)', async ([reason, name, make]) => {
  expect(await handIn(name, make())).toContain(reason);
});
