import { accessSync, constants, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { SUPERVISOR_CODE } from './launch.js';

/**
 * Compiling the supervisor is a third of its start, and in a sandbox Python cannot keep the result. So it is compiled
 * here, once for each interpreter, where the install can be written to. Python itself checks what it later loads.
 */
export async function compileSupervisor(python: string): Promise<void> {
  try {
    const { ino, mtimeMs } = statSync(python);
    const stamp = join(SUPERVISOR_CODE, '__pycache__', `compiled-${ino}-${Math.floor(mtimeMs)}`);
    const compiledAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const sources = readdirSync(SUPERVISOR_CODE).filter((name) => name.endsWith('.py'));
    if (sources.every((name) => statSync(join(SUPERVISOR_CODE, name)).ctimeMs < compiledAt)) return;
    accessSync(SUPERVISOR_CODE, constants.W_OK);
    await execa(python, ['-I', '-S', '-m', 'compileall', '-q', SUPERVISOR_CODE], { stdio: 'ignore', timeout: 10_000 });
    writeFileSync(stamp, python);
  } catch {
    // The supervisor only starts more slowly.
  }
}
