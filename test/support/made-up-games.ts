import type { Outcome } from '../../src/core/model/outcome.js';
import { toText } from '../../src/core/text/bytes.js';
import type { StandIn } from './stand-in-worker.js';

/** The source of a solver for `madeUpGames`. It is never run, and is long enough to be compared for similar code. */
export function madeUpSolver(student: number): string {
  const steps = Array.from(
    { length: 12 },
    (_, at) => `for a in range(${at}):\n    print(a ${'+-*%'[(student >> at) & 3]} 2)`,
  );
  return `# ${student}\n${steps.join('\n')}\n`;
}

/**
 * Makes up games of a realistic size, which differ from student to student. Of every ten students, one loses a third
 * of the games, and another crashes in half of them.
 */
export const madeUpGames: StandIn = async (program, units) => {
  const student = Number(/\d+/.exec(toText(program.files[0]?.content ?? new Uint8Array())));
  return units.map((unit) => unit.map(({ input }) => gameOf(student, toText(input).trim())));
};

function gameOf(student: number, secret: string): Outcome {
  const draw = (range: number): number => Math.floor(Math.abs(Math.sin(student * 7919 + Number(secret))) * 1e7) % range;
  const guesses = 2 + draw(7);
  const lines = Array.from({ length: guesses }, (_, at) => at + 1).flatMap((number) => [
    { from: 'program', number, text: String(1111 + draw(5000 + number)) } as const,
    { from: 'evaluator', number, text: String(10 + draw(20 + number)) } as const,
  ]);
  const usage = { cpuMs: 2 + draw(40), wallMs: 50 + draw(90), memoryKb: 11_000 + draw(2000) };
  const played = { usage, evidence: { transcript: { lines } }, game: { secret, guesses } };
  if (student % 10 === 8 && draw(2) === 0) {
    const finding = { kind: 'exception', name: 'IndexError', message: 'list index out of range' } as const;
    return { verdict: 'runtime-error', credit: 0, findings: [finding], ...played };
  }
  if (student % 10 === 9 && draw(3) === 0) {
    const violation = 'early-exit';
    const finding = { kind: 'violation', violation, turn: guesses + 1, remaining: 2, length: 4, digits: 6 } as const;
    const game = { ...played.game, violation } as const;
    return { verdict: 'protocol-violation', credit: 0, findings: [finding], ...played, game };
  }
  return { verdict: 'accepted', credit: 1, findings: [], ...played };
}
