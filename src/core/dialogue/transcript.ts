import type { Transcript, TranscriptLine } from '../model/evidence.js';
import { fromCharCodes, toLatin1 } from '../text/bytes.js';
import { decodeStart } from '../text/decode.js';

const FIRST_LINES = 150;
const LAST_LINES = 50;
const LINE_BYTES = 200;

type Side = TranscriptLine['from'];

interface Line {
  readonly from: Side;
  readonly number: number;
  /** The first bytes of the line, one character for each byte. */
  bytes: string;
}

/** Keeps the first and the last lines of a dialogue, in bounded memory. */
export class Recorder {
  /** How many lines each side has started. */
  readonly counts: Record<Side, number> = { program: 0, evaluator: 0 };
  lastSpeaker: Side | undefined;
  readonly #first: Line[] = [];
  readonly #last: Line[] = [];
  readonly #open: Partial<Record<Side, Line>> = {};

  /** Adds one piece from `splitAfterLines`. */
  add(from: Side, piece: string): void {
    const line = this.#open[from] ?? this.#startLine(from);
    this.lastSpeaker = from;
    const ended = piece.endsWith('\n');
    if (line.bytes.length <= LINE_BYTES) line.bytes += piece.slice(0, ended ? -1 : undefined).slice(0, LINE_BYTES + 4);
    this.#open[from] = ended ? undefined : line;
  }

  finish(): Transcript {
    const lines = [...this.#first, ...this.#last].map(({ from, number, bytes }) => ({
      from,
      number,
      text: decodeStart(toLatin1(bytes.replace(/\r$/, '')), LINE_BYTES),
      ...(bytes.length > LINE_BYTES && { cut: true }),
    }));
    const count = this.counts.program + this.counts.evaluator - lines.length;
    return count > 0 ? { lines, omitted: { after: FIRST_LINES, count } } : { lines };
  }

  #startLine(from: Side): Line {
    const line = { from, number: ++this.counts[from], bytes: '' };
    if (this.#first.length < FIRST_LINES) this.#first.push(line);
    else if (this.#last.push(line) > LAST_LINES) this.#last.shift();
    return line;
  }
}

/** Splits bytes after each line break. The pieces have one character for each byte. */
export function* splitAfterLines(chunk: Uint8Array): Generator<string> {
  const text = fromCharCodes(chunk);
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    yield text.slice(start, end);
    start = end;
  }
}
