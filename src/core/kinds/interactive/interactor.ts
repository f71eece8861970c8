/**
 * The suite's interactor as the partner in a dialogue. It runs in its own box. The time that it takes to answer is
 * added to the program's wall limit, so a slow interactor does not use up the program's time.
 *
 * A program must not be able to cause a judge error by making the interactor work. So an interactor that passes one of
 * its limits is at fault only if a single answer took too long. Otherwise the dialogue was too long.
 */

import type { Channel, Conclusion, DialogueEnd, Partner } from '../../dialogue/run-dialogue.js';
import { evaluatorFault, readJudgement, TESTLIB_OUTPUT } from '../../judge/evaluator.js';
import type { Evaluator } from '../../model/comparison.js';
import type { Judgement } from '../../model/outcome.js';
import { type Backlog, type Box, type Conversation, endedWell, type Facts, type RunRequest } from '../../runner.js';
import { NO_BYTES } from '../../text/bytes.js';

/** The longest that an interactor may need for one answer without being suspected of a fault. */
const TURN_MS = 3000;

/** After the program has ended, aval looks for this long whether the interactor still waits for it. */
const LOOK_MS = 250;

/** A dialogue in which the program wrote fewer lines is never taken for an endless one. */
const LONG_DIALOGUE_LINES = 10;

export class Interactor implements Partner {
  readonly #conversation: Conversation;
  readonly #timeMs: number;
  readonly #facts: Promise<Facts>;
  #ended: Facts | undefined;
  #waiting = false;
  /** The program has sent something since the interactor's last answer. */
  #unanswered = false;
  #programClosedOutput = false;
  #toldOfEnd = false;
  #lastMessageAt = performance.now();
  #lastTurnMs = 0;
  #longestTurnMs = 0;
  #allTurnsMs = 0;
  #onChange = (): void => {};

  /** `checkLog` judges the log that a testlib interactor wrote, when the suite has a checker too. */
  constructor(
    private readonly evaluator: Evaluator,
    box: Box,
    request: RunRequest,
    private readonly channel: Channel,
    private readonly checkLog?: (log: Uint8Array) => Promise<Judgement>,
  ) {
    this.#timeMs = request.limits.cpuMs;
    // This covers an answer that is still on its way.
    channel.extendWall(TURN_MS);
    this.#conversation = box.converse(request, {
      onOutput: (chunk) => {
        const backlog = channel.send(chunk);
        this.#endTurn();
        return backlog?.then(() => this.#startTurn());
      },
      onOutputEnd: channel.endInput,
      onWaiting: () => {
        this.#waiting = true;
        this.#onChange();
        if (this.#programClosedOutput) this.receiveEnd();
        else channel.nowWaiting();
      },
    });
    this.#facts = this.#conversation.facts;
    this.#facts.then((facts) => this.#takeEnd(facts), channel.stop);
  }

  receiveChunk(chunk: Uint8Array): Backlog {
    if (this.#ended) return undefined;
    const backlog = this.#conversation.send(chunk);
    this.#startTurn();
    this.#unanswered = true;
    this.#waiting = false;
    return backlog;
  }

  /** The interactor is told only when it has handled all earlier output, so that it can still reject that output early. */
  receiveEnd(): void {
    this.#programClosedOutput = true;
    if (this.#waiting) this.#tellOfEnd();
  }

  isWaiting(): boolean {
    return this.#waiting && !this.#toldOfEnd;
  }

  async conclude(end: DialogueEnd): Promise<Conclusion> {
    const conclusion = await this.#ownConclusion(end);
    if (!this.checkLog || conclusion.judgement.verdict !== 'accepted') return conclusion;
    const log = (await this.#facts).files.find((file) => file.path === TESTLIB_OUTPUT)?.content ?? NO_BYTES;
    return { early: false, judgement: await this.checkLog(log) };
  }

  async #ownConclusion(end: DialogueEnd): Promise<Conclusion> {
    const { ending } = end.facts;
    if (ending.kind === 'stopped' || endedWell(end.facts)) return this.#afterExit(end);
    const timedOut = ending.kind === 'limit' && ending.limit === 'wall';
    if (timedOut && (await this.#keptProgramWaiting())) {
      const fault = evaluatorFault(this.evaluator, `kept the program waiting over ${TURN_MS / 1000} s`);
      return { judgement: fault, early: true };
    }
    // The program has failed. That verdict stands, unless the interactor has already received enough to decide.
    if (!timedOut) await this.#waitUntilIdle(TURN_MS);
    const early = this.#decidedEarly() && !(ending.kind === 'limit' && this.#ended?.ending.kind === 'limit');
    return { judgement: await this.#judgementWithin(0, end), early };
  }

  async #afterExit(end: DialogueEnd): Promise<Conclusion> {
    const { stalled, recorder } = end;
    await this.#waitUntilIdle(LOOK_MS);
    const leftEarly = recorder.counts.program === 0 || (this.#waiting && recorder.lastSpeaker === 'evaluator');
    this.#tellOfEnd();
    const judgement = await this.#judgementWithin(this.#timeMs, end);
    // The Kattis and testlib conventions have no verdict for a deadlock. On their judges it is a time limit.
    if (stalled)
      return { judgement: { verdict: 'time-limit', credit: 0, findings: [{ kind: 'deadlock' }] }, early: true };
    const explained = judgement.verdict === 'wrong-answer' && leftEarly && endedWell(end.facts) && this.#toldOfEnd;
    const advice = explained ? [{ kind: 'left-early' } as const] : [];
    return { judgement, early: this.#decidedEarly(), advice };
  }

  /** Whether the program ran out of wall time because an answer was late, or because the interactor hangs. */
  async #keptProgramWaiting(): Promise<boolean> {
    if (this.#unanswered) {
      await this.#waitUntil(() => this.#waiting || !this.#unanswered, this.#timeMs);
      if (!this.#unanswered && this.#lastTurnMs > TURN_MS) return true;
    }
    await this.#waitUntilIdle(LOOK_MS);
    if (this.#waiting || this.#ended) return false;
    // The runner may be unable to see that the interactor waits. One that was only waiting ends when its input does.
    const turnsMs = this.#allTurnsMs;
    this.#tellOfEnd();
    await this.#waitUntil(() => this.#allTurnsMs > turnsMs, TURN_MS);
    return this.#allTurnsMs === turnsMs;
  }

  /** Stops the interactor if it has not ended after `ms`. */
  async #judgementWithin(ms: number, { recorder }: DialogueEnd): Promise<Judgement> {
    const deadline = setTimeout(() => this.#conversation.stop(), ms);
    const facts = await this.#facts.finally(() => clearTimeout(deadline));
    const wasCutOff = facts.ending.kind === 'limit' || facts.ending.kind === 'stopped';
    const keptAnswering = this.#longestTurnMs <= TURN_MS && this.#lastTurnMs < this.#allTurnsMs / 2;
    const lines = recorder.counts.program;
    return wasCutOff && keptAnswering && lines >= LONG_DIALOGUE_LINES
      ? { verdict: 'time-limit', credit: 0, findings: [{ kind: 'long-dialogue', lines }] }
      : readJudgement(this.evaluator, facts);
  }

  #decidedEarly(): boolean {
    return this.#ended !== undefined && !this.#toldOfEnd;
  }

  #tellOfEnd(): void {
    if (this.#toldOfEnd || this.#ended) return;
    this.#toldOfEnd = true;
    if (this.#waiting || !this.#unanswered) this.#startTurn();
    this.#conversation.endInput();
  }

  #takeEnd(facts: Facts): void {
    this.#ended = facts;
    this.#endTurn();
    const rejects = readJudgement(this.evaluator, facts).credit === 0;
    if (rejects && !this.#toldOfEnd) this.channel.stop();
    else this.channel.endInput();
  }

  #startTurn(): void {
    this.#lastMessageAt = performance.now();
  }

  #endTurn(): void {
    const turnMs = performance.now() - this.#lastMessageAt;
    this.#lastMessageAt += turnMs;
    this.#lastTurnMs = turnMs;
    this.#longestTurnMs = Math.max(this.#longestTurnMs, turnMs);
    this.#allTurnsMs += turnMs;
    this.#unanswered = false;
    this.#waiting = false;
    this.channel.extendWall(turnMs);
    this.#onChange();
  }

  #waitUntilIdle(ms: number): Promise<void> {
    return this.#waitUntil(() => this.#waiting, ms);
  }

  /** Also returns when the interactor ends, and after `ms`. */
  #waitUntil(condition: () => boolean, ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#onChange = () => {
        if (!this.#ended && !condition()) return;
        clearTimeout(timer);
        resolve();
      };
      this.#onChange();
    });
  }
}
