/**
 * A walk runs a program once for many dialogues. Dialogues that have sent the same input so far share one process, and
 * the runner copies that process where they differ. Each test still has its own evaluator and its own conversation, so
 * it is judged by the same code as in a run of its own.
 */

import type { Outcome } from '../model/outcome.js';
import type { Test } from '../model/test.js';
import { once } from '../once.js';
import type { Box, Conversation, Facts, Listener, RunRequest, WalkInput, WalkListener } from '../runner.js';
import { fromCharCodes, toLatin1 } from '../text/bytes.js';

/** Tests in which the program got the same input and ended in the same way. */
export type Leaf = readonly { readonly test: Test; readonly outcome: Outcome }[];

/** Several walks can divide the same tests among them. This is walk number `index` of `count`. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

const NOT_WALKED = new Error('the walk did not finish this dialogue');

/**
 * `run` must hold one conversation in the box that it is given, with the same request for every test. A test that is in
 * no leaf has no outcome yet. `onEnd` is called for each test whose dialogue has ended.
 */
export async function walk(
  box: Box,
  tests: readonly Test[],
  share: Share,
  run: (box: Box, test: Test) => Promise<Outcome>,
  onEnd: (test: Test) => void,
): Promise<Leaf[]> {
  const outcomes = new Map<Test, Promise<Outcome | undefined>>();
  const start = (test: Test): Promise<WalkedConversation[]> =>
    new Promise((started) => {
      const converse = (request: RunRequest, listener: Listener): Conversation => {
        const conversation = new WalkedConversation(test, request, listener);
        started([conversation]);
        return conversation;
      };
      const outcome = run({ ...box, converse }, test).catch(() => undefined);
      outcomes.set(test, outcome);
      void outcome.then(() => started([]));
    });
  const conversations = (await Promise.all(tests.map(start))).flat();
  const tree = new DialogueTree(conversations, share, onEnd);
  try {
    if (conversations[0]) await box.walk?.(conversations[0].request, tree);
  } finally {
    for (const conversation of conversations) conversation.end(undefined);
  }
  const leaves: Leaf[] = [];
  for (const ended of tree.leaves) {
    const leaf = [];
    for (const test of ended) {
      const outcome = await outcomes.get(test);
      if (outcome) leaf.push({ test, outcome });
    }
    leaves.push(leaf);
  }
  return leaves;
}

/** Keeps what the evaluator sends until the program reads. */
class WalkedConversation implements Conversation {
  facts: Promise<Facts>;
  stopped = false;
  /** Without facts, the test gets no outcome. Only the first call counts. */
  end: (facts: Facts | undefined) => void = () => {};
  #unread = '';
  #inputEnded = false;

  constructor(
    readonly test: Test,
    readonly request: RunRequest,
    readonly listener: Listener,
  ) {
    this.facts = new Promise((resolve, reject) => {
      this.end = (facts) => (facts ? resolve(facts) : reject(NOT_WALKED));
    });
  }

  send(bytes: Uint8Array): undefined {
    if (!this.#inputEnded) this.#unread += fromCharCodes(bytes);
  }

  endInput(): void {
    this.#inputEnded = true;
  }

  /** The runner does not count the evaluator's time. */
  extendWall(): void {}

  stop(): void {
    this.stopped = true;
  }

  /** What the program would read now. Undefined when it would have to wait. */
  takeInput(): { readonly text: string; readonly isLast: boolean } | undefined {
    const input = { text: this.#unread, isLast: this.#inputEnded };
    this.#unread = '';
    return input.text !== '' || input.isLast ? input : undefined;
  }
}

interface Branch {
  readonly input: WalkInput;
  readonly conversations: WalkedConversation[];
}

/** Follows the runner through the branches, and knows which conversations are on each. */
class DialogueTree implements WalkListener {
  readonly leaves: Test[][] = [];
  /** The branches that have not been started, with the next one last. */
  readonly #waiting: Branch[] = [];
  #isDivided = false;

  constructor(
    private present: readonly WalkedConversation[],
    private readonly share: Share,
    private readonly onTestEnd: (test: Test) => void,
  ) {}

  onOutput(chunk: Uint8Array): boolean {
    for (const { listener } of this.present) void listener.onOutput(chunk);
    return this.present.some(({ stopped }) => !stopped);
  }

  onRead(facts: Facts): readonly WalkInput[] {
    const byInput = new Map<string, Branch>();
    for (const conversation of this.present) {
      const input = conversation.stopped ? undefined : conversation.takeInput();
      if (!input && !conversation.stopped) conversation.listener.onWaiting();
      if (!input) continue;
      const { text, isLast } = input;
      const newBranch = (): Branch => ({ input: { bytes: toLatin1(text), isLast }, conversations: [] });
      once(byInput, `${isLast} ${text}`, newBranch).conversations.push(conversation);
    }
    const stopped = this.present.filter((conversation) => conversation.stopped);
    this.#endLeaf(stopped, { ...facts, ending: { kind: 'stopped' } });

    // The last branch needs no copy. With the largest one last, few copies are alive at once.
    const largestFirst = [...byInput.values()].sort((a, b) => b.conversations.length - a.conversations.length);
    const own = this.#ownBranches(largestFirst);
    this.#waiting.push(...own);
    this.present = own.length > 0 ? (this.#waiting.pop()?.conversations ?? []) : [];
    return own.map(({ input }) => input).reverse();
  }

  onEnd(facts: Facts | undefined): void {
    if (facts) this.#endLeaf(this.present, facts);
    this.present = this.#waiting.pop()?.conversations ?? [];
  }

  /** The walks divide the branches where the dialogues first differ. Each branch goes to the walk with the least work. */
  #ownBranches(largestFirst: readonly Branch[]): readonly Branch[] {
    if (this.#isDivided || largestFirst.length < 2) return largestFirst;
    this.#isDivided = true;
    const loads = new Array<number>(this.share.count).fill(0);
    return largestFirst.filter(({ conversations }) => {
      const least = Math.min(...loads);
      const index = loads.indexOf(least);
      loads[index] = least + conversations.length;
      return index === this.share.index;
    });
  }

  #endLeaf(conversations: readonly WalkedConversation[], facts: Facts): void {
    // Until the branches are divided, every walk has every test.
    if (conversations.length === 0 || (!this.#isDivided && this.share.index > 0)) return;
    this.leaves.push(conversations.map(({ test }) => test));
    for (const conversation of conversations) {
      conversation.end(facts);
      this.onTestEnd(conversation.test);
    }
  }
}
