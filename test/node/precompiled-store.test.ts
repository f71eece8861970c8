import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { PrecompiledFiles } from '../../src/core/host.js';
import { toBytes } from '../../src/core/text/bytes.js';
import { diskCache } from '../../src/node/files/cache.js';
import { precompiledStore } from '../../src/node/files/precompiled-store.js';
import { useEmptyCache } from '../support/folder.js';

vi.mock('node:fs/promises', { spy: true });

const FILES: PrecompiledFiles = {
  key: 'header',
  paysAfter: 3,
  describe: async () => toBytes('version 1'),
  make: async () => [{ path: 'bits/all.gch', content: toBytes('compiled') }],
};

/** What one command gets, which expects this many builds. */
const folderFor = (builds: number, changes: Partial<PrecompiledFiles> = {}, fresh = false) =>
  precompiledStore(diskCache(fresh), builds).folderOf({ ...FILES, ...changes });

test('the files are made by the third small command, and then reused', async () => {
  useEmptyCache();
  expect([await folderFor(1), await folderFor(1)]).toEqual([undefined, undefined]);
  const folder = (await folderFor(1)) ?? '';
  expect(readFileSync(join(folder, 'bits/all.gch'), 'utf8')).toBe('compiled');
  expect(['', 'bits', 'bits/all.gch'].map((path) => statSync(join(folder, path)).mode & 0o777)).toEqual([
    0o755, 0o755, 0o444,
  ]);
  expect(await folderFor(1)).toBe(folder);
  expect(await folderFor(1, { key: 'other flags' })).toBeUndefined();
  expect(await folderFor(1, {}, true)).toBeUndefined();
});

test.each([
  ['cut short', (path: string) => writeFileSync(path, 'comp')],
  ['changed', (path: string) => writeFileSync(path, 'compiles')],
  ['deleted', (path: string) => rmSync(path)],
])('a file that was %s is made again', async (_, damage) => {
  useEmptyCache();
  const path = join((await folderFor(10)) ?? '', 'bits/all.gch');
  chmodSync(path, 0o644);
  damage(path);
  expect(readFileSync(join((await folderFor(10)) ?? '', 'bits/all.gch'), 'utf8')).toBe('compiled');
  expect(existsSync(path)).toBe(false);
});

test("the files are not used after the system's headers have changed", async () => {
  useEmptyCache();
  expect(await folderFor(10)).toBeDefined();
  expect(await folderFor(1, { describe: async () => toBytes('version 2') })).toBeUndefined();
});

test('a build does not wait while another build makes the files', async () => {
  useEmptyCache();
  const store = precompiledStore(diskCache(false), 10);
  const make = vi.fn(async () => {
    expect(await store.folderOf(FILES)).toBeUndefined();
    return FILES.make();
  });
  const folder = await store.folderOf({ ...FILES, make });
  expect(folder).toBeDefined();
  expect(await store.folderOf({ ...FILES, make })).toBe(folder);
  expect(make).toHaveBeenCalledOnce();
});

test('two commands that make the files at the same time each get whole files', async () => {
  useEmptyCache();
  const folders = await Promise.all([folderFor(10), folderFor(10)]);
  for (const folder of folders) expect(readFileSync(join(folder ?? '', 'bits/all.gch'), 'utf8')).toBe('compiled');
  expect(folders).toContain(await folderFor(1));
});

test('a failure to make the files, or a disk that is nearly full, leaves nothing behind', async () => {
  const cache = useEmptyCache();
  expect(await folderFor(10, { make: () => Promise.reject(new Error('no such header')) })).toBeUndefined();
  vi.mocked(statfs).mockResolvedValueOnce({ ...statfsSync(cache), bavail: 1000 });
  expect(await folderFor(10)).toBeUndefined();
  expect(readdirSync(join(cache, 'precompiled'))).toEqual([]);
});

test('six folders are kept', async () => {
  const cache = useEmptyCache();
  for (let key = 0; key < 8; key++) expect(existsSync((await folderFor(10, { key })) ?? '')).toBe(true);
  expect(readdirSync(join(cache, 'precompiled'))).toHaveLength(6);
});
