/**
 * The suite's interactor as the partner in a dialogue. It runs in its own box. The time that it takes to answer is
 * added to the program's wall limit, so a slow interactor does not use up the program's time.
 */

import type { Channel, Conclusion, Partner } from '../../dialogue/run-dialogue.js';
import { evaluatorFault, readJudgement, TESTLIB_OUTPUT } from '../../judge/evaluator.js';
import type { Evaluator } from '../../model/comparison.js';
import type { Judgement } from '../../model/outcome.js';
import { type Box, type Conversation, endedWell, type Facts, type RunRequest } from '../../runner.js';
import { NO_BYTES, toLatin1 } from '../../text/bytes.js';

/** How long an interactor may take to answer, on a runner that cannot tell whether it is computing or waiting. */
const TURN_MS = 3000;

/** The wall limit is extended in steps of at least this much, because each extension is a message to the runner. */
const REFUND_MS = 100;

export class Interactor implements Partner {
  readonly #conversation: Conversation;
  readonly #timeMs: number;
  /** Settles when the interactor has ended. */
  readonly facts: Promise<Facts>;
  #judgement: Judgement | undefined;
  #unsent = '';
  #waiting = false;
  #unanswered = false;
  #lastMessageAt = performance.now();
  /** How long the interactor took to give an answer that came after the program had ended. */
  #lateTurnMs = 0;
  #programEnded = false;
  #owedMs = 0;
  #onSettled = (): void => {};

  /** `checkLog` judges the log that a testlib interactor wrote, when the suite has a checker too. */
  constructor(
    private readonly evaluator: Evaluator,
    box: Box,
    request: RunRequest,
    private readonly channel: Channel,
    private readonly checkLog?: (log: Uint8Array) => Promise<Judgement>,
  ) {
    this.#timeMs = request.limits.cpuMs;
    channel.extendWall(TURN_MS);
    this.#conversation = box.converse(request, {
      onOutput: (chunk) => this.#relay(chunk),
      onWaiting: () => {
        this.#waiting = this.#unsent === '';
        if (!this.#waiting) return;
        channel.nowWaiting();
        this.#onSettled();
      },
    });
    this.facts = this.#conversation.facts;
    this.facts.then((facts) => this.#ended(facts), channel.stop);
  }

  receive(piece: string): void {
    if (this.#judgement) return;
    if (this.#unsent === '') queueMicrotask(() => this.#flush());
    this.#unsent += piece;
    this.#unanswered = true;
    this.#waiting = false;
    this.#lastMessageAt = performance.now();
  }

  isWaiting(): boolean {
    return this.#waiting;
  }

  async conclude(program: Facts, stalled: boolean): Promise<Conclusion> {
    const conclusion = await this.#ownConclusion(program, stalled);
    if (!this.checkLog || conclusion.judgement.verdict !== 'accepted') return conclusion;
    const log = (await this.facts).files.find((file) => file.path === TESTLIB_OUTPUT)?.content ?? NO_BYTES;
    return { early: false, judgement: await this.checkLog(log) };
  }

  async #ownConclusion(program: Facts, stalled: boolean): Promise<Conclusion> {
    this.#flush();
    this.#programEnded = true;
    const { ending } = program;
    const timedOut = ending.kind === 'limit' && ending.limit === 'wall';
    const tooSlow = {
      judgement: evaluatorFault(this.evaluator, `kept the program waiting over ${TURN_MS / 1000} s`),
      early: true,
    };
    // After a crash or a limit it matters whether the interactor had already seen enough to reject, or still owed an answer.
    if (!endedWell(program) && !this.#waiting && !this.#judgement) {
      await this.#settle(timedOut && this.#unanswered ? this.#timeMs : TURN_MS);
    }
    if (timedOut && this.#lateTurnMs > TURN_MS) return tooSlow;
    if (this.#judgement) return { judgement: this.#judgement, early: true };
    const [wasWaiting, toldAt] = [this.#waiting, performance.now()];
    this.#conversation.endInput();
    const deadline = setTimeout(() => this.stop(), this.#timeMs);
    const judgement = readJudgement(this.evaluator, await this.facts.finally(() => clearTimeout(deadline)));
    // An interactor that was only waiting ends as soon as its input is closed.
    if (timedOut && !wasWaiting && performance.now() - toldAt > TURN_MS) return tooSlow;
    if (!stalled || judgement.verdict === 'judge-error') return { judgement, early: false };
    // The Kattis and testlib conventions have no verdict for a deadlock. On their judges it is a time limit.
    return { judgement: { verdict: 'time-limit', credit: 0, findings: [{ kind: 'deadlock' }] }, early: true };
  }

  stop(): void {
    this.#conversation.stop();
  }

  #flush(): void {
    if (this.#unsent !== '') this.#conversation.send(toLatin1(this.#unsent));
    this.#unsent = '';
  }

  #relay(chunk: Uint8Array): void {
    this.#endTurn();
    this.channel.send(chunk);
    if (this.#lateTurnMs > TURN_MS) this.#onSettled();
  }

  #ended(facts: Facts): void {
    this.#endTurn();
    this.#judgement = readJudgement(this.evaluator, facts);
    if (this.#judgement.credit === 0) this.channel.stop();
    else this.channel.endInput();
    this.#onSettled();
  }

  #endTurn(): void {
    const turnMs = performance.now() - this.#lastMessageAt;
    this.#lastMessageAt += turnMs;
    this.#unanswered = false;
    this.#waiting = false;
    if (this.#programEnded) this.#lateTurnMs ||= turnMs;
    this.#owedMs += turnMs;
    if (this.#owedMs < REFUND_MS) return;
    this.channel.extendWall(Math.ceil(this.#owedMs));
    this.#owedMs = 0;
  }

  /** Waits until the interactor ends or waits for input, but no longer than `ms`. */
  #settle(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#onSettled = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
