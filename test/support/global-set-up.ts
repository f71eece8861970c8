import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps the tests away from the user's own cache, language and colours. */
export function setup() {
  const cache = mkdtempSync(join(tmpdir(), 'aval-test-cache-'));
  process.env.AVAL_CACHE_DIR = cache;
  process.env.LC_ALL = 'C';
  process.env.NO_COLOR = '1';
  delete process.env.FORCE_COLOR;
  delete process.env.GITHUB_ACTIONS;
  return () => rmSync(cache, { recursive: true, force: true });
}
