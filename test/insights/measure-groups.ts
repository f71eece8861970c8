/** Grades a known class, and measures groups against its bugs. `docs/shared-mistakes.md` defines the figures. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Outcome } from '../../src/core/model/outcome.js';
import type { Grade } from '../../src/core/model/results.js';
import { groupByBehaviour } from '../../src/insights/groups.js';
import type { Mistake } from '../../src/insights/insights.js';
import { sharedMistakes } from '../../src/insights/mistakes.js';
import { studyClass } from '../../src/insights/study-class.js';
import { currentGrading, readSubmission } from '../../src/store/gradings.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { KNOWN_CLASSES, type KnownStudent, knownClass } from './known-class.js';

/** One bug of one student. It is `hidden` if the program does the same on every test without it. */
export interface KnownBug {
  readonly id: string;
  readonly bug: string;
  readonly hidden: boolean;
}

export interface Share {
  readonly hits: number;
  readonly of: number;
}

export interface Figures {
  readonly precision: Share;
  readonly recall: Share;
  readonly recallWithHidden: Share;
}

/** The figures of a class, and those that it would have in an output folder of format 1, which has no answer digests. */
export async function measureKnownClass(assignment: string, seed: number, size: number) {
  const [students, folder] = [knownClass(assignment, seed, size), folderWith()];
  await gradeKnownClass(assignment, students, folder);
  const [bugs, out] = [knownBugs(students, folder), join(folder, 'out')];
  return {
    figures: measureGroups(studyClass(out, currentGrading(out)).mistakes, bugs),
    inFormat1: measureGroups(groupsOf(gradesIn(out).map(withoutDigests)), bugs),
  };
}

export function groupsOf(grades: readonly Grade[]): Mistake[] {
  return sharedMistakes(groupByBehaviour(grades), [], (id) => ({ id, test: '', detail: '' }));
}

export function gradesIn(out: string): Grade[] {
  const grading = currentGrading(out);
  return grading.results.submissions.map((result) => readSubmission(out, grading, result).grade);
}

export function withoutDigests({ result, tests }: Grade): Grade {
  const strip = (outcome: Outcome) => ({ ...outcome, evidence: { ...outcome.evidence, answerDigests: undefined } });
  return { result, tests: tests.map((test) => ({ ...test, outcome: strip(test.outcome) })) };
}

/** Grades the class into `folder/out`, and each program less one of its bugs into `folder/without-out`. */
export async function gradeKnownClass(assignment: string, students: readonly KnownStudent[], folder: string) {
  for (const { id, bugs, extension, write } of students) {
    writeFiles(folder, { [`class/${id}${extension}`]: write(bugs) });
    for (const [at, bug] of bugs.length > 1 ? bugs.entries() : [])
      writeFiles(folder, { [`without/${id}-${at}${extension}`]: write(bugs.filter((other) => other !== bug)) });
  }
  const own = join(KNOWN_CLASSES, assignment, 'suite.yaml');
  // The open test `long-run` of terrain would take too long.
  const suite = existsSync(own) ? [own] : [assignment, ...(assignment === 'terrain' ? ['--test=!long*'] : [])];
  for (const [source, out] of Object.entries({ class: 'out', without: 'without-out' })) {
    const run = await aval(['grade', ...suite, source, `--out=${out}`, '--isolation=auto'], { cwd: folder });
    if (run.exitCode !== 0) throw new Error(`${run.stdout}\n${run.stderr}`);
  }
}

export function knownBugs(students: readonly KnownStudent[], folder: string): KnownBug[] {
  const [whole, without] = ['out', 'without-out'].map((out) => failuresIn(join(folder, out)));
  return students.flatMap(({ id, bugs }) =>
    bugs.map((bug, at) => ({ id, bug, hidden: whole?.get(id) === (without?.get(`${id}-${at}`) ?? '') })),
  );
}

/** For each program, what it does on the tests that it fails. */
function failuresIn(out: string): Map<string, string> {
  return new Map(
    gradesIn(out).map(({ result, tests }) => {
      const failures = tests.map(({ outcome }, at) => {
        const error = outcome.findings.flatMap((each) => (each.kind === 'exception' ? [each.name, each.message] : []));
        return outcome.verdict === 'accepted' ? '' : [at, outcome.verdict, outcome.evidence.outputDigest, error];
      });
      return [result.id, failures.join('')];
    }),
  );
}

export function measureGroups(
  groups: readonly { readonly ids: readonly string[] }[],
  bugs: readonly KnownBug[],
): Figures {
  const names = [...new Set(bugs.map(({ bug }) => bug))];
  const holders = (name: string, among: readonly KnownBug[]) => among.filter(({ bug }) => bug === name);
  const judged = groups.map(({ ids }) => {
    const inside = bugs.filter(({ id }) => ids.includes(id));
    const most = Math.max(...names.map((name) => holders(name, inside).length));
    // A group whose members share no bug has no right member.
    const hits = most > 1 ? most : 0;
    return { ids, hits, mistakes: names.filter((name) => hits > 0 && holders(name, inside).length === hits) };
  });
  const recallOf = (counted: readonly KnownBug[]): Share =>
    total(
      names.map((name) => {
        const having = holders(name, counted);
        const found = judged
          .filter(({ mistakes }) => mistakes.includes(name))
          .map(({ ids }) => having.filter(({ id }) => ids.includes(id)).length);
        return having.length > 1 ? { hits: Math.max(0, ...found), of: having.length } : { hits: 0, of: 0 };
      }),
    );
  return {
    precision: total(judged.map(({ ids, hits }) => ({ hits, of: ids.length }))),
    recall: recallOf(bugs.filter(({ hidden }) => !hidden)),
    recallWithHidden: recallOf(bugs),
  };
}

export function total(shares: readonly Share[]): Share {
  return shares.reduce((sum, { hits, of }) => ({ hits: sum.hits + hits, of: sum.of + of }), { hits: 0, of: 0 });
}

export function expectThresholds({ precision, recall }: Figures): void {
  expect(precision.hits / precision.of, `precision ${sayShare(precision)}`).toBeGreaterThanOrEqual(0.95);
  expect(recall.hits / recall.of, `recall ${sayShare(recall)}`).toBeGreaterThanOrEqual(0.9);
}

export function sayShare({ hits, of }: Share): string {
  return `${((100 * hits) / of).toFixed(1)}% (${hits}/${of})`;
}
