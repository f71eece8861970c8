/**
 * Runs a dialogue between a program and an evaluator, such as the suite's interactor. Every byte
 * passes through aval. That gives a transcript, and it keeps verdicts free of races: the evaluator receives all that
 * the program wrote before it learns that the program has ended.
 */

import { judgeEnding, stderrEvidence } from '../judge/ending.js';
import type { RunContext } from '../kinds/kind.js';
import type { Finding } from '../model/finding.js';
import type { Judgement, Outcome } from '../model/outcome.js';
import type { Limits } from '../model/test.js';
import type { Facts } from '../runner.js';
import { Recorder, splitAfterLines } from './transcript.js';

/** The evaluator's side of one dialogue. */
export interface Partner {
  /** Receives part or all of one line, with one character for each byte. */
  receive(piece: string): void;
  /** True when it has handled all that it received, and is waiting for more. */
  isWaiting(): boolean;
  /** Called once, after the program has ended. `stalled` is true when both sides were waiting for the other. */
  conclude(program: Facts, stalled: boolean): Promise<Conclusion>;
}

export interface Conclusion {
  readonly judgement: Judgement;
  /** True when the evaluator decided before it was told that the program's output had ended. */
  readonly early: boolean;
  /** Findings that are added whatever the verdict is. */
  readonly advice?: readonly Finding[];
}

/** What a partner can do to the program. */
export interface Channel {
  send(bytes: Uint8Array): void;
  endInput(): void;
  /** Ends the program: the partner receives nothing more. */
  stop(): void;
  extendWall(ms: number): void;
  /** Call this when `isWaiting` has become true. */
  nowWaiting(): void;
}

/**
 * A judge error decides the verdict first. Next comes an early rejection, whatever the program did after it. Then a
 * limit or a crash, even after a win. Otherwise the evaluator's judgement stands.
 */
export async function runDialogue(
  { box, request, program }: RunContext,
  limits: Limits,
  start: (channel: Channel) => Partner,
): Promise<Outcome> {
  const recorder = new Recorder();
  let programWaits = false;
  let stalled = false;
  let stopped = false;

  const stop = (): void => {
    stopped = true;
    conversation.stop();
  };
  const checkStall = (): void => {
    if (stopped || !programWaits || !partner.isWaiting()) return;
    stalled = true;
    stop();
  };
  const conversation = box.converse(request, {
    onOutput(chunk) {
      programWaits = false;
      for (const piece of splitAfterLines(chunk)) {
        if (stopped) return;
        recorder.add('program', piece);
        partner.receive(piece);
      }
    },
    onWaiting() {
      programWaits = true;
      checkStall();
    },
  });
  const partner = start({
    send(bytes) {
      programWaits = false;
      for (const piece of splitAfterLines(bytes)) recorder.add('evaluator', piece);
      conversation.send(bytes);
    },
    endInput() {
      programWaits = false;
      conversation.endInput();
    },
    stop,
    extendWall: (ms) => conversation.extendWall(ms),
    nowWaiting: checkStall,
  });

  const facts = await conversation.facts;
  stopped = true;
  const { judgement, early, advice = [] } = await partner.conclude(facts, stalled);
  const transcript = recorder.finish();

  const stands = judgement.verdict === 'judge-error' || (early && judgement.credit === 0);
  const failure = stands ? undefined : judgeEnding(facts, program, limits);
  const { verdict, credit, findings } = failure ?? judgement;
  // A program that runs out of time on its own turn may have printed its line without flushing it.
  const silent = transcript.lines.at(-1)?.from !== 'program' && !early;
  const timedOut = failure && facts.ending.kind === 'limit' && facts.ending.limit === 'wall';
  const flush: Finding[] =
    stalled || (timedOut && silent) ? [{ kind: 'flush', statement: program.language.flush }] : [];
  const evidence = { transcript, ...stderrEvidence(facts) };
  return { verdict, credit, usage: facts.usage, findings: [...findings, ...flush, ...advice], evidence };
}
