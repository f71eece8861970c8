import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { packagePath } from '../src/node/files/package.js';
import { writeFile } from './measure.js';

/** Writes a folder of tests for a small problem: the least, the greatest and the sum of some numbers. */
export function writeTests(folder: string, tests: number): string {
  const lists = fc.sample(fc.array(fc.nat(999), { minLength: 2, maxLength: 40 }), {
    seed: 2017,
    numRuns: tests,
    unbiased: true,
  });
  for (const [at, numbers] of lists.entries()) {
    const total = numbers.reduce((sum, number) => sum + number, 0);
    writeFile(join(folder, `${at + 1}.in`), `${numbers.length}\n${numbers.join(' ')}\n`);
    writeFile(join(folder, `${at + 1}.out`), `${Math.min(...numbers)} ${Math.max(...numbers)} ${total}\n`);
  }
  return folder;
}

/** Writes Python submissions to that problem, no two the same, of which every tenth is wrong. Returns their paths. */
export function writePythonClass(folder: string, students: number): string[] {
  const source = readFileSync(packagePath('bench/programs/summary.py'), 'utf8');
  return Array.from({ length: students }, (_, at) => {
    const path = join(folder, `s${String(at + 1).padStart(4, '0')}.py`);
    const own = source.replaceAll('numbers', `numbers_${at}`);
    writeFile(path, at % 10 === 9 ? own.replace('sum(', 'len(') : own);
    return path;
  });
}
