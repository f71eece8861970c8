/**
 * The one dialogue engine, for built-in games and for external interactors. It relays every byte, so that it has a
 * transcript and so that no verdict depends on a race: the evaluator hears all that the program wrote before it
 * learns that the program has ended.
 */

import type { Facts } from '../model/facts.js';
import type { Box, RunRequest } from '../runner.js';
import type { Conclusion, Dialogue } from './judge.js';
import { Recorder, splitAfterLines } from './transcript.js';

/** The evaluator's side of one dialogue. */
export interface Partner {
  /** Part or all of one line, a byte to a character. */
  hear(piece: string): void;
  /** It has dealt with all that it heard, and can only wait for more. */
  isWaiting(): boolean;
  /** Called once, when the program has ended and all its output was heard. */
  conclude(program: Facts, stalled: boolean): Promise<Conclusion>;
}

/** What a partner can do to the program. */
export interface Channel {
  say(bytes: Buffer): void;
  endInput(): void;
  /** Ends the program: nothing more that it writes is heard. */
  stop(): void;
  extendWall(ms: number): void;
  /** Tells the engine that `isWaiting` has become true. */
  nowWaiting(): void;
}

export async function holdDialogue(
  box: Box,
  request: RunRequest,
  meet: (channel: Channel) => Partner,
): Promise<Dialogue> {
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
        partner.hear(piece);
      }
    },
    onWaiting() {
      programWaits = true;
      checkStall();
    },
  });
  const partner = meet({
    say(bytes) {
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
  const conclusion = await partner.conclude(facts, stalled);
  return { ...conclusion, facts, stalled, transcript: recorder.finish() };
}
