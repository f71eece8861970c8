/** What a compiler's log says about a failure: of the build itself, or of a test after a build that succeeded. */
import { type Outcome, withoutRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import { reportedPlace } from '../source/search.js';
import { toBytes } from '../text/bytes.js';
import { excerptOf } from '../text/decode.js';
import { findMissing } from './missing-module.js';

const MAX_WARNINGS = 3;

/** Warnings that point to a wrong result or a crash. Others, such as an unused variable, would only distract. */
const SERIOUS =
  /\[-W(return-(type|local-addr|stack-address|mismatch)|format(-overflow|-insufficient-args)?|(maybe-)?uninitialized|int-conversion|incompatible-pointer-types|overflow|div-by-zero|division-by-zero|shift-count-\w+|array-bounds|stringop-over\w+|aggressive-loop-optimizations|free-nonheap-object|use-after-free|infinite-recursion|multichar|sizeof-array-argument)=?\]|between pointer and integer/;

export function compileError(log: string, program: Program): Outcome {
  const outcome = withoutRun('compile-error', { kind: 'build-failed', log });
  return { ...outcome, findings: [...outcome.findings, ...findMissing(log, program)] };
}

/** The serious warnings about the student's own files, each with its line of code. */
export function seriousWarnings(log: string, program: Program): string {
  const warnings = [...log.matchAll(/^([^:\n]+):(\d+):\d+: warning: (.*)/gm)]
    .filter(([whole]) => SERIOUS.test(whole))
    .slice(0, 50)
    .flatMap(([, path = '', line, text = '']) => {
      const place = reportedPlace(program, path, Number(line));
      return place ? `${place.file}:${place.line}: ${text.slice(0, 300)}\n  ${place.code}\n` : [];
    });
  return [...new Set(warnings)].slice(0, MAX_WARNINGS).join('');
}

/** Adds the warnings to a failure. They replace the general advice on the cause of a crash. */
export function withWarnings(outcome: Outcome, warnings: string | undefined): Outcome {
  if (!warnings || outcome.verdict === 'accepted' || outcome.verdict === 'judge-error') return outcome;
  return {
    ...outcome,
    findings: outcome.findings.map((each) => (each.kind === 'signal' ? { kind: 'signal', signal: each.signal } : each)),
    evidence: { ...outcome.evidence, warnings: excerptOf(toBytes(warnings)) },
  };
}
