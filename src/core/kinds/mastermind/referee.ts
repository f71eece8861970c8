import type { Channel, Conclusion, DialogueEnd, Partner } from '../../dialogue/run-dialogue.js';
import type { Finding } from '../../model/finding.js';
import { endedWell } from '../../runner.js';
import { toBytes, toLatin1 } from '../../text/bytes.js';
import { decodeStart } from '../../text/decode.js';
import { playedByClassicRule, repeatedGuess } from './advice.js';
import { chooseReply, fittingSecrets, type Turn } from './codemaker.js';
import type { GameResult, Mastermind, Violation, ViolationFinding } from './model.js';
import { isCode, winningReply } from './rules.js';

const WON = 'ganhei';
const GAVE_UP = 'erro';

/** A line is refused as soon as it is longer than this, without waiting for its end. */
const LINE_BYTES = 4096;
const QUOTED_BYTES = 60;

/** Plays one game of Mastermind against a program, and checks that it follows the protocol. */
export class Referee implements Partner {
  #channel: Channel | undefined;
  readonly #turns: Turn[] = [];
  /** `won`: the program has received the winning reply. `ended`: it has printed "ganhei" or "erro". */
  #state: 'playing' | 'won' | 'ended' = 'playing';
  #violation: ViolationFinding | undefined;
  #line = '';
  #lineNumber = 1;

  constructor(
    private readonly game: Mastermind,
    private readonly secret: string,
  ) {}

  start(channel: Channel): this {
    this.#channel = channel;
    return this;
  }

  result(): GameResult {
    const secret = isCode(this.secret, this.game) ? this.secret : (this.#fitting()[0] ?? null);
    return { secret, guesses: this.#turns.length };
  }

  receiveLine(piece: string): void {
    this.#line += piece;
    if (piece.endsWith('\n') || this.#line.length > LINE_BYTES) this.#takeLine();
  }

  isWaiting(): boolean {
    return this.#state === 'playing';
  }

  async conclude({ facts, stalled }: DialogueEnd): Promise<Conclusion> {
    if (stalled) this.#reject('stalled');
    const early = this.#violation !== undefined;
    const exitedCleanly = endedWell(facts);
    if (!early && exitedCleanly) this.#takeExit();
    const violation = this.#violation;
    const lost = this.#state === 'playing' && (violation !== undefined || !exitedCleanly);
    const crashed = !violation && facts.ending.kind !== 'limit';
    // A program that stops at the first reply has not shown which rule it uses.
    const brokeDown = (crashed || violation?.violation === 'early-exit') && this.#turns.length > 1;
    const gaveUp = brokeDown || violation?.line?.text.trim() === GAVE_UP;
    const classic: Finding[] =
      lost && playedByClassicRule(this.game, this.#turns, gaveUp) ? [{ kind: 'classic-rule' }] : [];
    return {
      early,
      judgement: violation
        ? { verdict: 'protocol-violation', credit: 0, findings: [violation] }
        : { verdict: 'accepted', credit: 1, findings: [] },
      advice: [...classic, ...repeatedGuess(this.#turns)],
    };
  }

  #takeLine(): void {
    const word = this.#line.length > LINE_BYTES ? this.#line : this.#line.replace(/^[ \t\r]+|[ \t\r\n]+$/g, '');
    if (this.#state === 'playing') this.#takeMove(word);
    else if (this.#state === 'won' && word === WON) this.#state = 'ended';
    else if (word !== '') this.#reject('output-after-end');
    this.#line = '';
    this.#lineNumber++;
  }

  #takeMove(word: string): void {
    if (isCode(word, this.game)) this.#takeGuess(word);
    else if (word === GAVE_UP && this.#fitting().length === 0) this.#finish('ended');
    else this.#reject(word === WON || word === GAVE_UP ? 'false-claim' : 'malformed-guess');
  }

  #takeGuess(guess: string): void {
    const reply = chooseReply(this.game, this.secret, this.#turns, guess);
    this.#turns.push({ guess, reply });
    this.#channel?.send(toBytes(`${reply}\n`));
    if (reply === winningReply(this.game)) this.#finish('won');
    else if (this.#turns.length >= this.game.maxGuesses) {
      const contradicted = fittingSecrets(this.game, this.#turns.slice(0, -1)).length === 0;
      this.#reject(contradicted ? 'missed-contradiction' : 'guess-limit', this.#turns.length);
    }
  }

  #takeExit(): void {
    if (this.#line !== '') this.#takeLine();
    if (this.#state === 'ended') return;
    if (this.#state === 'playing' && this.#fitting().length > 0) this.#reject('early-exit');
    else if (this.game.endings === 'required') this.#reject('missing-ending');
  }

  #finish(state: 'won' | 'ended'): void {
    this.#state = state;
    this.#channel?.endInput();
  }

  #reject(violation: Violation, turn = this.#turns.length + 1): void {
    const text = decodeStart(toLatin1(this.#line.replace(/\r?\n$/, '')), QUOTED_BYTES);
    this.#violation ??= {
      kind: 'violation',
      violation,
      turn,
      ...(this.#line !== '' && {
        line: { number: this.#lineNumber, text: this.#line.length > QUOTED_BYTES + 1 ? `${text}…` : text },
      }),
      remaining: this.#fitting().length,
      length: this.game.length,
      digits: this.game.digits,
    };
    this.#channel?.stop();
  }

  #fitting(): readonly string[] {
    return fittingSecrets(this.game, this.#turns);
  }
}
