/** A class of 200 plays all 1296 games, in a heap that is too small for a full result of each game. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { AVAL } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { madeUpGames, madeUpSolver } from '../support/made-up-games.js';
import { needsPrograms } from '../support/needs.js';
import { startRedis } from '../support/redis-server.js';
import { withStandInWorker } from '../support/stand-in-worker.js';

const [STUDENTS, GAMES, HEAP_MB] = [200, 1296, 110];

function suiteWith(points: number, weight: number) {
  return `points: ${points}\ngame: { name: mastermind }\ntests: [{ secrets: all, weight: ${weight} }]\n`;
}

test('every command on a large class fits in a small heap', async (context) => {
  needsPrograms(context, 'redis-server', 'bwrap');
  const cwd = folderWith({ 'games/suite.yaml': suiteWith(100, 1) });
  for (let at = 0; at < STUDENTS; at++) writeFiles(cwd, { [`class/${1000 + at}.py`]: madeUpSolver(at) });
  const run = async (command: string) => {
    const args = [`--max-old-space-size=${HEAP_MB}`, AVAL, ...command.split(' ')];
    return (await execa(process.execPath, args, { cwd, stripFinalNewline: false })).stdout;
  };
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const redis = await startRedis(cwd);
  onTestFinished(redis.kill);

  const grade = 'grade games class --out out --json --junit junit.xml';
  const worker = { answer: madeUpGames, jobs: 8 };
  const printed = await withStandInWorker(redis.url, worker, () => run(`${grade} --queue ${redis.url}`));
  expect(printed === read('out/results.json')).toBe(true);
  const first = JSON.parse(printed);
  expect(first.counts).toEqual({ ran: STUDENTS * GAMES, reused: 0 });
  expect(read('junit.xml').match(/<testcase /g)?.length).toBe(STUDENTS * GAMES);

  writeFiles(cwd, { 'games/suite.yaml': suiteWith(10, 2) });
  const second = JSON.parse(await run(grade));
  expect(second.counts).toEqual({ ran: 0, reused: STUDENTS * GAMES });
  expect(second.changes).toHaveLength(STUDENTS);
  expect(second.changes[0].causes[0].tests).toHaveLength(GAMES);

  const restored = JSON.parse(await run('restore out --json'));
  expect(JSON.stringify(restored.submissions) === JSON.stringify(first.submissions)).toBe(true);
  expect(JSON.parse(await run('show out 1009 --json')).result).toEqual(first.submissions[9]);
  const exported = await run('export feedback out --for moodle --force --out feedback.zip --json');
  expect(JSON.parse(exported).written).toBe(STUDENTS);
});
