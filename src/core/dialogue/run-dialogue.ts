/**
 * Runs a dialogue between a program and an evaluator, such as the suite's interactor. Every byte passes through aval.
 * That gives a transcript, and it keeps verdicts free of races: the evaluator receives all that the program wrote before
 * it learns that the program has ended.
 */

import { findWaitingScanf } from '../judge/diagnose-source.js';
import { judgeEnding, stderrEvidence } from '../judge/ending.js';
import type { RunContext } from '../kinds/kind.js';
import type { Finding } from '../model/finding.js';
import type { Judgement, Outcome } from '../model/outcome.js';
import type { Limits } from '../model/test.js';
import type { Backlog, Facts } from '../runner.js';
import { Recorder, splitAfterLines } from './transcript.js';

/** The wall limit is extended in steps of at least this much, because each extension is a message to the runner. */
const MIN_EXTENSION_MS = 100;

/** The evaluator's side of one dialogue. It receives the program's output either by lines or by chunks. */
export interface Partner {
  /** Receives part or all of one line, with one character for each byte. */
  receiveLine?(piece: string): void;
  receiveChunk?(chunk: Uint8Array): Backlog;
  /** The program has closed its stdout, and may still be running. */
  receiveEnd?(): void;
  /** True when it has handled all that it received, and is waiting for more. */
  isWaiting(): boolean;
  /** Called once, after the program has ended. */
  conclude(ended: DialogueEnd): Promise<Conclusion>;
}

export interface DialogueEnd {
  readonly facts: Facts;
  /** Each side was waiting for the other. */
  readonly stalled: boolean;
  /** The dialogue so far. */
  readonly recorder: Pick<Recorder, 'counts' | 'lastSpeaker'>;
}

export interface Conclusion {
  readonly judgement: Judgement;
  /** True when the judgement does not depend on how the program ended. */
  readonly early: boolean;
  /** Findings that are added whatever the verdict is. */
  readonly advice?: readonly Finding[];
}

/** What a partner can do to the program. */
export interface Channel {
  send(bytes: Uint8Array): Backlog;
  endInput(): void;
  /** Ends the program: the partner receives nothing more. */
  stop(): void;
  extendWall(ms: number): void;
  /** Call this when `isWaiting` has become true. */
  nowWaiting(): void;
}

/**
 * An early rejection or an early judge error decides the verdict, whatever the program did after it. Next comes a limit
 * or a crash, even after a win. Otherwise the evaluator's judgement stands.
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
  let owedMs = 0;

  const stop = (): void => {
    stopped = true;
    conversation.stop();
  };
  const checkStall = (): void => {
    if (stopped || !programWaits || !partner.isWaiting()) return;
    stalled = true;
    stop();
  };
  const extendWall = (ms: number): void => {
    owedMs += ms;
    if (owedMs < MIN_EXTENSION_MS) return;
    conversation.extendWall(Math.ceil(owedMs));
    owedMs = 0;
  };
  const conversation = box.converse(request, {
    onOutput(chunk) {
      programWaits = false;
      const startedAt = performance.now();
      const backlog = stopped ? undefined : partner.receiveChunk?.(chunk);
      for (const piece of splitAfterLines(chunk)) {
        if (stopped) break;
        recorder.add('program', piece);
        partner.receiveLine?.(piece);
      }
      extendWall(performance.now() - startedAt);
      return backlog;
    },
    onOutputEnd: () => partner.receiveEnd?.(),
    onWaiting() {
      programWaits = true;
      checkStall();
    },
  });
  const partner = start({
    send(bytes) {
      programWaits = false;
      const backlog = conversation.send(bytes);
      for (const piece of splitAfterLines(bytes)) recorder.add('evaluator', piece);
      return backlog;
    },
    endInput() {
      programWaits = false;
      conversation.endInput();
    },
    stop,
    extendWall,
    nowWaiting: checkStall,
  });

  const facts = await conversation.facts;
  stopped = true;
  const { judgement, early, advice = [] } = await partner.conclude({ facts, stalled, recorder });

  const failure = early && judgement.credit === 0 ? undefined : judgeEnding(facts, program, limits);
  const { verdict, credit, findings } = failure ?? judgement;
  // A program that runs out of time on its own turn may have printed its line without flushing it.
  const silent = recorder.lastSpeaker !== 'program' && !early;
  const timedOut = failure && facts.ending.kind === 'limit' && facts.ending.limit === 'wall';
  const flush: Finding[] =
    stalled || (timedOut && silent) ? [{ kind: 'flush', statement: program.language.flush }] : [];
  const evidence = { transcript: recorder.finish(), ...stderrEvidence(facts) };
  const scanf = stalled ? findWaitingScanf(program) : [];
  return { verdict, credit, usage: facts.usage, findings: [...findings, ...scanf, ...flush, ...advice], evidence };
}
