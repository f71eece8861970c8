import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { once } from '../../src/core/once.js';
import { loadSuite } from '../../src/suite/load.js';
import { selfCheckPage } from '../../src/workflows/pack-page.js';

/** Gives a function that makes the page of a suite, once for each test file. It returns the page's folder and name. */
export function pageMaker() {
  const root = mkdtempSync(join(tmpdir(), 'aval-pages-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const made = new Map<string, Promise<[folder: string, name: string]>>();
  return (suite: string) =>
    once(made, suite, async () => {
      const path = join(root, `${made.size}.html`);
      writeFileSync(path, (await selfCheckPage(await loadSuite(suite))).html);
      return [dirname(path), basename(path)];
    });
}
