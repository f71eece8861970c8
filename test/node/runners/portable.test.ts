import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { completeLimits } from '../../../src/core/model/limits.js';
import { toText } from '../../../src/core/text/bytes.js';
import { environmentFor, type System } from '../../../src/node/runners/conditions.js';
import { removeWithRetries } from '../../../src/node/runners/portable/folder.js';
import { openPortableRunner } from '../../../src/node/runners/portable/portable-runner.js';
import { processTreeFor } from '../../../src/node/runners/portable/process-tree.js';
import { folderWith } from '../../support/folder.js';
import { describeConformance } from './conformance.js';
import { EXITED, NOTHING, script, talk, textFile, useRunner } from './harness.js';

describeConformance(useRunner(async () => openPortableRunner()));

describe('on other systems', () => {
  const windows: System = { platform: 'win32', env: { SystemRoot: 'D:\\Win', Path: 'D:\\mingw\\bin', TOKEN: 'x' } };

  /** Stands in for Windows' tools. `children` is what the search for orphans finds. */
  function windowsTools(children = '') {
    const calls: string[] = [];
    const tree = processTreeFor(windows, async (file, args) => {
      calls.push([file, ...args].join(' '));
      if (!file.endsWith('taskkill.exe')) return children;
      if (children === '') process.kill(Number(args[1]), 'SIGKILL');
      return '';
    });
    return { calls, tree };
  }

  test.for(['win32', 'darwin'] as const)('%s: runs under a folder with spaces and accents', async (platform) => {
    const temporary = join(folderWith(), 'João da Silva');
    mkdirSync(temporary);
    vi.stubEnv('TMPDIR', temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    const runner = openPortableRunner({ ...windows, platform });
    const program = { ...textFile('main.exe', '#!/bin/sh\nexec /bin/cat\n'), executable: true };
    const box = await runner.open({ files: [program], toolchainPaths: [] });
    const request = { command: ['./main.exe'], limits: completeLimits() };
    expect(toText((await box.run(request, Buffer.from('plain'))).stdout)).toBe('plain');
    const talking = talk(box, request);
    talking.send(Buffer.from('spoken'));
    talking.endInput();
    expect([(await talking.facts).ending, talking.heard()]).toEqual([EXITED, 'spoken']);
    await runner.close();
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('Windows ends a tree with taskkill, by id', async () => {
    const { calls, tree } = windowsTools();
    const runner = openPortableRunner(windows, tree);
    onTestFinished(() => runner.close());
    const box = await runner.open({ files: [], toolchainPaths: [] });
    const facts = await box.run(script(['sleeps.py', '20'], { limits: { wallMs: 100 } }), NOTHING);
    expect(facts).toMatchObject({ ending: { kind: 'limit', limit: 'wall' }, usage: { cpuMs: null, memoryKb: null } });
    expect(calls).toEqual([expect.stringMatching(/^D:\\Win\\System32\\taskkill\.exe \/PID \d+ \/T \/F$/)]);
  });

  test('Windows ends only the orphans that were started during the run', async () => {
    const { calls, tree } = windowsTools('12\r\n34\r\n');
    await tree.searchAndEndOrphans(8, new Date('2024-01-02T03:04:05.006Z'), new Date('2024-01-02T03:04:06Z'));
    expect(calls[0]).toContain("ParentProcessId=8 AND CreationDate>='20240102030405.006000+000'");
    expect(calls.slice(1).map((call) => call.split(' ')[2])).toEqual(['12', '34']);
  });

  test('Windows gets what it needs to start a program, and no more', () => {
    const env = environmentFor('C:\\Program Files\\Python\\python.exe', 'C:\\t', windows);
    expect(env).toMatchObject({ SystemRoot: 'D:\\Win', TEMP: 'C:\\t', PYTHONUTF8: '1' });
    expect(env.PATH).toBe('C:\\Program Files\\Python;D:\\Win\\System32;D:\\Win');
    expect(env).not.toHaveProperty('TOKEN');
    expect(environmentFor('./main.exe', 'C:\\t', windows).PATH).toContain('D:\\mingw\\bin');
  });

  test('a folder that is still locked is removed on a later try', async () => {
    let tries = 0;
    await removeWithRetries('held', () => {
      if (++tries < 3) throw new Error('EBUSY');
    });
    expect(tries).toBe(3);
  });
});
