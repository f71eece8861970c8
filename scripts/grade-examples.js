/**
 * `npm start`: grades the example class on the three bundled problems, and writes the self-check page of one. With
 * arguments, it is the `aval` command.
 */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './project.js';

const given = process.argv.slice(2);
// These programs are the project's own, so they may run unconfined on a machine with no sandbox.
const examples = ['fit', 'terrain', 'mastermind'].map((name) => [
  'grade',
  name,
  `examples/class/${name}`,
  '--isolation',
  'auto',
]);
const page = ['pack', 'fit', '--out', 'reports/fit-self-check.html'];

for (const args of given.length > 0 ? [given] : [...examples, page]) {
  if (given.length === 0) console.log(`\n$ aval ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, [join(ROOT, 'dist/aval.js'), ...args], { stdio: 'inherit' });
  process.exitCode = Math.max(status ?? 130, Number(process.exitCode ?? 0));
  if (process.exitCode === 130) break;
}
