/**
 * `npm run demo`: serves the example course from a temporary folder, hands in the example class, and prints two links.
 * Its arguments go to `aval serve`.
 */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse, relative } from 'node:path';
import { execa } from 'execa';
import { DateTime } from 'luxon';
import { filesUnder, ROOT } from './project.js';

/** The day that the example course is written for. */
const EXAMPLE_TODAY = DateTime.utc(2026, 11, 13);
/** This student has handed in nothing. */
const STUDENT = 's009';
const INSTRUCTOR = 't001';

const aval = [join(ROOT, 'dist/aval.js')];
const folder = mkdtempSync(join(tmpdir(), 'aval-demo-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
copyCourse();

// These programs are the project's own and the user's, so they may run unconfined on a machine with no sandbox.
const args = ['serve', folder, '--port', '0', '--isolation', 'auto', ...process.argv.slice(2)];
const log = join(folder, 'site.log');
const site = execa(process.execPath, [...aval, ...args], { stderr: { file: log }, buffer: false, reject: false });
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => site.stdout.readable && site.kill('SIGINT'));

if (await Promise.race([site.then(() => false), new Promise((ready) => site.stdout.once('data', ready))])) {
  const { stdout } = await execa(process.execPath, [...aval, 'course', 'links', folder, '--json']);
  /** @type {{ links: { id: string, link: string }[] }} */
  const { links } = JSON.parse(stdout);
  const linkOf = new Map(links.map(({ id, link }) => [id, link]));
  for (const assignment of ['fit', 'terrain', 'mastermind']) await handInClass(assignment, linkOf);
  console.log(`The example course is running. A browser holds one person at a time, so use a private window for the second.

  Student:     ${linkOf.get(STUDENT)}
  Instructor:  ${linkOf.get(INSTRUCTOR)}

To hand in, take a program from examples/class/. The course file and the log are in ${folder}.
Press Ctrl-C to stop. That removes the folder.`);
}
const { exitCode = 1 } = await site;
if (exitCode !== 0) console.error(readFileSync(log, 'utf8').trimEnd().split('\n').slice(-20).join('\n'));
process.exitCode = exitCode;

/** @returns {void} */
function copyCourse() {
  cpSync(join(ROOT, 'examples/course/class.csv'), join(folder, 'class.csv'));
  const { year, month, day } = DateTime.now().setZone('America/Sao_Paulo');
  const shift = DateTime.utc(year, month, day).diff(EXAMPLE_TODAY, 'days');
  const text = readFileSync(join(ROOT, 'examples/course/course.yaml'), 'utf8');
  const moved = text.replace(
    /\d{4}-\d\d-\d\d/g,
    (date) => DateTime.fromISO(date, { zone: 'utc' }).plus(shift).toISODate() ?? date,
  );
  writeFileSync(join(folder, 'course.yaml'), moved);
}

/**
 * Hands in each student's files as their browser would. The site refuses those that cannot be run.
 * @param {string} assignment
 * @param {ReadonlyMap<string, string>} linkOf
 * @returns {Promise<void>}
 */
async function handInClass(assignment, linkOf) {
  const source = join(ROOT, 'examples/class', assignment);
  for (const name of readdirSync(source)) {
    const link = linkOf.get(parse(name).name);
    if (!link) continue;
    const signedIn = await fetch(link, { method: 'POST', redirect: 'manual' });
    const cookie = signedIn.headers.get('Set-Cookie')?.split(';')[0] ?? '';
    const body = new FormData();
    const own = join(source, name);
    for (const path of statSync(own).isDirectory() ? filesUnder(own) : [own])
      body.append('files', new Blob([readFileSync(path)]), relative(own, path) || name);
    const url = new URL(`/assignments/${assignment}/attempts`, link);
    await (await fetch(url, { method: 'POST', body, headers: { cookie }, redirect: 'manual' })).arrayBuffer();
  }
}
