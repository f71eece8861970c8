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

/** A solution to that problem. Each student gives `variable` another name, and some make the `mistake`. */
export interface Solution {
  readonly file: string;
  readonly variable: string;
  readonly mistake: readonly [right: string, wrong: string];
}

export const SOLUTIONS = {
  python: { file: 'summary.py', variable: 'numbers', mistake: ['sum(', 'len('] },
  c: { file: 'summary.c', variable: 'number', mistake: ['+=', '-='] },
  cpp: { file: 'summary.cpp', variable: 'numbers', mistake: ['end(), 0)', 'end(), 1)'] },
  java: { file: 'Summary.java', variable: 'number', mistake: ['+=', '-='] },
} as const satisfies Record<string, Solution>;

/** Writes a folder for each student. No two sources are the same, and every tenth is wrong. Returns the folders. */
export function writeClass(folder: string, students: number, solution: Solution): string[] {
  return sourcesOf(solution, students).map(([student, source]) => {
    writeFile(join(folder, student, solution.file), source);
    return join(folder, student);
  });
}

/** The same class in Python, as one file for each student. Returns the files. */
export function writePythonClass(folder: string, students: number): string[] {
  return sourcesOf(SOLUTIONS.python, students).map(([student, source]) => {
    writeFile(join(folder, `${student}.py`), source);
    return join(folder, `${student}.py`);
  });
}

function sourcesOf({ file, variable, mistake }: Solution, students: number): [student: string, source: string][] {
  const source = readFileSync(packagePath(`bench/programs/${file}`), 'utf8');
  return Array.from({ length: students }, (_, at) => {
    const own = source.replaceAll(variable, `${variable}_${at}`);
    return [`s${String(at + 1).padStart(4, '0')}`, at % 10 === 9 ? own.replace(...mistake) : own];
  });
}
