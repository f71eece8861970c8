/** `npm run bench [-- SCENARIO... --scale 0.1]` prints a table of figures, and fails when a target is missed. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { parseArgs } from 'node:util';
import { dialogue } from './dialogue.js';
import { games } from './games.js';
import { JOBS, type Scenario } from './measure.js';
import { memory } from './memory.js';
import { queue } from './queue.js';
import { regrade } from './regrade.js';
import { report } from './report.js';
import { scale, terrain } from './scale.js';
import { selfCheck } from './self-check.js';
import { similar } from './similar.js';
import { site } from './site.js';
import { c, check, cpp, java, python } from './speed.js';

const SCENARIOS: Readonly<Record<string, Scenario>> = {
  python,
  c,
  cpp,
  java,
  check,
  games,
  dialogue,
  scale,
  terrain,
  memory,
  regrade,
  report,
  'self-check': selfCheck,
  similar,
  queue,
  site,
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});
// What a machine's Python has installed can slow every cold start, which would flatter aval: both sides get a bare one.
const bare = mkdtempSync(join(tmpdir(), 'aval-bench-python-'));
process.on('exit', () => rmSync(bare, { recursive: true, force: true }));
execFileSync('python3', ['-m', 'venv', '--without-pip', join(bare, 'venv')]);
process.env.PATH = join(bare, 'venv/bin') + delimiter + process.env.PATH;

console.log(`${cpus().length} x ${cpus()[0]?.model}, ${JOBS} jobs, Node.js ${process.versions.node}\n`);
console.log('| What | Measured | Target |\n|---|---|---|');
for (const name of positionals.length > 0 ? positionals : Object.keys(SCENARIOS)) {
  const scenario = SCENARIOS[name];
  if (!scenario) throw new Error(`no scenario "${name}". There are: ${Object.keys(SCENARIOS).join(', ')}`);
  const folder = mkdtempSync(join(tmpdir(), 'aval-bench-'));
  try {
    for (const { what, measured, target } of await scenario(folder, Number(values.scale))) {
      console.log(`| ${what} | ${measured} | ${target ? `${target.text}: ${target.met ? 'met' : 'MISSED'}` : ''} |`);
      if (target?.met === false) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
