import { accessSync, constants, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { SUPERVISOR_CODE } from './launch.js';

/**
 * Compiling the supervisor takes a third of its start-up time, and Python cannot save bytecode inside a sandbox. So it
 * is compiled here, once for each interpreter, if aval's folder is writable. Python checks that the bytecode is current
 * when it loads it.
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
    // Without bytecode the supervisor still works, but starts more slowly.
  }
}
