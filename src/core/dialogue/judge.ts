import { judgeEnding, stderrEvidence } from '../judge/ending.js';
import type { Ruling } from '../judge/evaluator.js';
import type { Facts } from '../model/facts.js';
import type { Finding } from '../model/finding.js';
import type { Limits } from '../model/limits.js';
import type { GameResult, Outcome, Transcript } from '../model/outcome.js';
import type { Program } from '../model/program.js';

/** What the evaluator made of a dialogue. */
export interface Conclusion {
  readonly ruling: Ruling;
  /** It ruled before it was told that the program's output had ended. */
  readonly early: boolean;
  readonly game?: GameResult;
  /** What holds whoever decides the verdict. */
  readonly remarks?: readonly Finding[];
}

export interface Dialogue extends Conclusion {
  readonly facts: Facts;
  readonly transcript: Transcript;
  /** Each side was seen waiting for the other. */
  readonly stalled: boolean;
}

/**
 * The verdict of a dialogue. A judge error comes first. Then a rejection made before the end of the program's output,
 * whatever the program did next; then a limit or a crash, after a win too; then the evaluator's word.
 */
export function judgeDialogue(dialogue: Dialogue, program: Program, limits: Limits): Outcome {
  const { ruling, facts, game } = dialogue;
  const stands = ruling.verdict === 'judge-error' || (dialogue.early && ruling.credit === 0);
  const failure = stands ? undefined : judgeEnding(facts, program, limits);
  const { verdict, credit, findings } = failure ? { ...failure, credit: 0 } : ruling;
  // With no evidence either way, a program that times out while it is its turn to speak may well have not flushed.
  const silent = dialogue.transcript.lines.at(-1)?.from !== 'program' && !dialogue.early;
  const mayNotFlush =
    dialogue.stalled || (failure && facts.ending.kind === 'limit' && facts.ending.limit === 'wall' && silent);
  const flush: Finding[] = mayNotFlush ? [{ kind: 'flush', statement: program.language.flush }] : [];
  return {
    verdict,
    credit,
    usage: facts.usage,
    ...(game && { game: failure ? { secret: game.secret, guesses: game.guesses } : game }),
    findings: [...findings, ...flush, ...(dialogue.remarks ?? [])],
    evidence: { transcript: dialogue.transcript, ...stderrEvidence(facts) },
  };
}
