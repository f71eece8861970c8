/** What the sandbox must hide, whoever starts it. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { toText } from '../../../src/core/text/bytes.js';
import { packagePath } from '../../../src/node/files/package.js';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { folderWith, writeFiles } from '../../support/folder.js';
import { NOTHING, PYTHON, resolvePython, type Subject, script, textFile } from './harness.js';

export function describeSecrecy({ run, box }: Subject): void {
  describe('the sandbox', () => {
    test('shows no file of the machine, however readable', async () => {
      const folder = folderWith({ canary: 'secret' });
      chmodSync(folder, 0o755);
      const facts = await run(['reads_files.py', join(folder, 'canary'), packagePath('package.json')]);
      expect(toText(facts.stdout)).toBe('unreadable\nunreadable\n');
    });

    test('hides folders inside a toolchain, and shows a toolchain inside those', async () => {
      const names = [
        'shown',
        'course/canary',
        'course/tools/shown',
        'course/tools/out/canary',
        'canary',
        'later/canary',
      ];
      const top = folderWith(Object.fromEntries(names.slice(0, -1).map((name) => [name, name])));
      chmodSync(top, 0o755);
      const hide = ['course', 'course/tools/out', 'canary', 'later'].map((name) => join(top, name));
      const runner = await openSupervisedRunner('sandbox', PYTHON, hide);
      onTestFinished(() => runner.close());
      const opened = await runner.open({ files: [], toolchainPaths: [top, join(top, 'course/tools')] });
      await opened.run(script(['exits.py', '0']), NOTHING);
      writeFiles(top, { 'later/canary': 'secret' });
      const facts = await opened.run(script(['reads_files.py', ...names.map((name) => join(top, name))]), NOTHING);
      expect(toText(facts.stdout)).toBe('shown\nunreadable\ncourse/tools/shown\nunreadable\nunreadable\nunreadable\n');
    });

    test('runs a virtualenv and its packages from a private, hidden folder', async () => {
      const home = folderWith();
      const venv = join(home, 'my course/.venv');
      execFileSync(PYTHON.path, ['-m', 'venv', '--without-pip', venv]);
      const [version = ''] = readdirSync(join(venv, 'lib'));
      writeFiles(join(venv, 'lib', version, 'site-packages'), { 'course_package.py': 'NAME = "installed"' });
      const python = resolvePython(join(venv, 'bin/python'));
      const runner = await openSupervisedRunner('sandbox', python, [home]);
      onTestFinished(() => runner.close());
      const opened = await runner.open({ files: [], toolchainPaths: [] });
      for (const warm of [false, true]) {
        const request = script(['imports_package.py'], { command: [python.path, 'imports_package.py'], warm });
        expect(toText((await opened.run(request, NOTHING)).stdout)).toBe('installed\n');
        expect(toText((await opened.run(script(['leaves_traces.py', home, venv]), NOTHING)).stdout)).toBe('');
      }
    });

    test("does not reach the machine's loopback", async () => {
      const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
      onTestFinished(() => void server.close());
      await once(server, 'listening');
      const address = server.address();
      const port = typeof address === 'object' ? address?.port : undefined;
      expect(toText((await run(['connects.py', String(port)])).stdout)).toBe('unreachable\n');
    });

    test('keeps no file from one run to the next', async () => {
      const opened = await box();
      const request = script(['leaves_traces.py', '/', '/dev', '/dev/shm', '/usr', '/etc', '/.aval']);
      await opened.run(request, NOTHING);
      expect(toText((await opened.run(request, NOTHING)).stdout)).toBe('');
    });

    test('keeps nothing of an earlier box in the memory of a warm program', async () => {
      const [secret, search] = ['canary-4f1c9a', ['searches_own_memory.py', 'canary-', '4f1c9a']];
      const files = [textFile('echoes.py', `# ${secret}\nprint(input(), '${secret}')`), textFile(secret, secret)];
      expect(toText((await run(['echoes.py', secret], { warm: true, files }, secret)).stdout)).toContain(secret);
      expect(toText((await run(search, { warm: true })).stdout)).toBe('False\n');
      expect(toText((await run([...search, secret], { warm: true })).stdout)).toBe('True\n');
    });

    test.for([false, true])('gives no access to the control channel, and no rights (warm: %s)', async (warm) => {
      expect(toText((await run(['lists_descriptors.py'], { warm })).stdout)).toBe('[0, 1, 2]\n[]\n');
      const none = '0'.repeat(16);
      expect(toText((await run(['tries_system_calls.py'], { warm })).stdout)).toBe(`[]\n['${none}', '${none}', '1']\n`);
    });
  });
}
