/** Looks for false alarms in Python's standard library. Python's own parser says where the loops and the names are. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { expect, test } from 'vitest';
import { answer } from './answer.js';

const LIBRARY = execaSync('python3', ['-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))']).stdout;
const FILES = readdirSync(LIBRARY).filter((name) => /^[a-z]\w*\.py$/.test(name));

test.each(FILES)('%s', async (name) => {
  const path = join(LIBRARY, name);
  const { stdout: tree } = await execa('python3', ['-m', 'ast', path], { cwd: LIBRARY });
  const has = (pattern: RegExp) => pattern.test(tree);
  const files = { 'main.py': readFileSync(path, 'utf8') };
  const loops = await answer({ kind: 'forbid-loops' }, files);
  expect(loops).not.toMatch(/^syntax/);
  expect(loops.startsWith('broken')).toBe(has(/^ *(\w+=)?(For|AsyncFor|While|comprehension)\($/m));
  const calls = await answer({ kind: 'forbid-calls', names: ['sorted', 'sort'] }, files);
  expect(calls.startsWith('broken')).toBe(has(/func=Name\(id='sorted'|^ *attr='sort',\n *ctx=Load\(\)\),\n *args/m));
});
