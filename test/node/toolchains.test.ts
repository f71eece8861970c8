import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { completeLimits } from '../../src/core/model/limits.js';
import type { Box } from '../../src/core/runner.js';
import { toText } from '../../src/core/text/bytes.js';
import { openSupervisedRunner } from '../../src/node/runners/supervised/supervised-runner.js';
import { needsPrograms } from '../support/needs.js';
import { build, EXITED, fixture, PATIENTLY, resolvePython, talk, useRunner } from './runners/harness.js';

describe.runIf(process.platform === 'linux')('in the sandbox', () => {
  // The interpreter on PATH, which may lie under a private home.
  const subject = useRunner(() => openSupervisedRunner('sandbox', resolvePython('python3'), []));
  const limits = completeLimits();

  const locate = (name: string) => realpathSync(which.sync(name));
  const prefixOf = (name: string) => dirname(dirname(locate(name)));

  async function expectGreeting(box: Box, ...command: string[]) {
    const facts = await box.run({ command, limits }, Buffer.from('Ana'));
    expect([facts.ending, toText(facts.stdout)]).toEqual([EXITED, 'hello Ana\n']);
  }

  async function expectWaiting(box: Box, command: string[], heard: string) {
    const talking = talk(box, { command, limits });
    await expect.poll(talking.heard, PATIENTLY).toContain('<waiting>');
    expect(talking.heard()).toBe(heard);
    talking.endInput();
    expect((await talking.facts).ending).toEqual(EXITED);
  }

  test('C++ builds, and is seen to wait', async (context) => {
    needsPrograms(context, 'g++');
    const box = await subject.box([fixture('forgets_to_flush.cpp')], [prefixOf('g++')]);
    await build(box, 'g++', '-o', 'main', 'forgets_to_flush.cpp');
    await expectWaiting(box, ['./main'], '<waiting>');
  });

  test('Java in a package builds, and is seen to wait only when its own threads are done', async (context) => {
    needsPrograms(context, 'javac', 'java');
    const box = await subject.box([fixture('course/SleepsBesideReader.java', 'java')], [prefixOf('javac')]);
    await build(box, locate('javac'), '-J-XX:TieredStopAtLevel=1', '-d', 'classes', 'course/SleepsBesideReader.java');
    const java = [locate('java'), '-XX:+UseSerialGC', '-XX:ActiveProcessorCount=1', '-cp', 'classes'];
    await expectWaiting(box, [...java, 'course.SleepsBesideReader'], 'done<waiting>');
  });

  test('JavaScript runs', async () => {
    await expectGreeting(await subject.box([fixture('greets.js')], [process.execPath]), process.execPath, 'greets.js');
  });

  // aval ships no entry for the languages below, so a machine may lack them even in CI.

  test.runIf(which.sync('rustc', { nothrow: true }))('Rust builds and runs', async () => {
    const sysroot = execFileSync('rustc', ['--print', 'sysroot'], { encoding: 'utf8' }).trim();
    const box = await subject.box([fixture('greets.rs')], [sysroot]);
    await build(box, join(sysroot, 'bin/rustc'), '-o', 'main', 'greets.rs');
    await expectGreeting(box, './main');
  });

  test.runIf(which.sync('ghc', { nothrow: true }))('Haskell builds and runs', async () => {
    const box = await subject.box([fixture('greets.hs')], [prefixOf('ghc')]);
    await build(box, locate('ghc'), '-o', 'main', 'greets.hs');
    await expectGreeting(box, './main');
  });

  test.runIf(which.sync('swipl', { nothrow: true }))('Prolog runs', async () => {
    await expectGreeting(await subject.box([fixture('greets.pl')], [prefixOf('swipl')]), locate('swipl'), 'greets.pl');
  });
});
