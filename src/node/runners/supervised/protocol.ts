/**
 * The messages to and from the supervisor. `supervisor/channel.py` is the other side. A list is encoded as its items,
 * each preceded by its length in four bytes. The channel is a list of messages, and each message is a list whose first
 * item is its kind.
 */
import { constants } from 'node:os';
import type { NamedFile } from '../../../core/model/program.js';
import type { Ending, Facts, Run, RunRequest, WalkInput } from '../../../core/runner.js';
import { sum } from '../../../core/score/points.js';
import { MAX_WRITTEN_ENTRIES, writableBytes } from '../conditions.js';
import { EDGE_BYTES, markCut } from '../stream-edges.js';

const PROCESSES = 64;
const BUILD_PROCESSES = 256;

export type Reply =
  | { readonly kind: 'ready' | 'typed' | 'branch-left' | 'walked' | 'series-ended' }
  | { readonly kind: 'started'; readonly pid: number }
  | { readonly kind: 'output'; readonly chunk: Buffer }
  | { readonly kind: 'waiting'; readonly inputBytes: number }
  | { readonly kind: 'ended' | 'reads' | 'branch-ended'; readonly facts: Omit<Facts, 'stdout'> }
  | { readonly kind: 'failed'; readonly reason: string };

type Item = string | Uint8Array | readonly Item[];

export function encodeMessage(kind: 'is-waiting' | 'extend-wall' | 'stop' | 'stop-branch', ...fields: Item[]): Buffer {
  return encode([kind, ...fields]);
}

export function encodeLoad(files: readonly NamedFile[]): Buffer {
  return encode(['load', files.map(fileItem)]);
}

export function encodeInputs(inputs: readonly WalkInput[]): Buffer {
  return encode(['inputs', inputs.map(({ bytes, isLast }) => Buffer.concat([Buffer.from(isLast ? '1' : '0'), bytes]))]);
}

/** `request.env` must hold the whole environment. */
export function encodeRun(request: RunRequest, stdin: Uint8Array | 'conversation' | 'walk'): Buffer {
  return encode(['run', ...runFields(request, stdin)]);
}

export function encodeSeries(runs: readonly Run[]): Buffer {
  return encode(['series', ...runs.map(({ request, input }) => runFields(request, input))]);
}

function runFields(request: RunRequest, stdin: Uint8Array | 'conversation' | 'walk'): Item[] {
  const input = typeof stdin === 'string' ? undefined : stdin;
  const { limits, collect = [] } = request;
  const numbers = [
    ...[limits.cpuMs, limits.wallMs, limits.memoryKb, limits.outputBytes, writableBytes(limits), MAX_WRITTEN_ENTRIES],
    ...[collect === 'all' ? BUILD_PROCESSES : PROCESSES, EDGE_BYTES],
    ...[stdin === 'conversation', input && request.typed, request.warm, request.keepFolder].map((flag) =>
      flag ? 1 : 0,
    ),
    ...[collect === 'all', stdin === 'walk'].map(Number),
  ];
  return [
    numbers.map((number) => Math.min(Math.ceil(number), Number.MAX_SAFE_INTEGER)).join(' '),
    request.command.join('\0'),
    Object.entries(request.env ?? {})
      .map(([name, value]) => `${name}=${value}`)
      .join('\0'),
    (request.files ?? []).map(fileItem),
    collect === 'all' ? [] : collect,
    input ?? '',
  ];
}

function fileItem(file: NamedFile): Item {
  return [file.path, file.content, file.executable ? '1' : '0'];
}

function encode(message: Item): Buffer {
  return Buffer.concat(piecesOf(message));
}

/** The item's length and then its content, as pieces, so that large files are copied only once. */
function piecesOf(item: Item): Uint8Array[] {
  if (typeof item === 'string') return piecesOf(Buffer.from(item));
  const content = item instanceof Uint8Array ? [item] : item.flatMap(piecesOf);
  const length = Buffer.allocUnsafe(4);
  length.writeUInt32LE(sum(content.map((piece) => piece.length)));
  return [length, ...content];
}

/** Splits the channel's bytes into replies. Throws if a reply is invalid. */
export class ReplyReader {
  #chunks: Buffer[] = [];
  #length = 0;
  #needed = 4;

  *read(chunk: Buffer): Generator<Reply> {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    while (this.#length >= this.#needed) {
      const bytes = this.#chunks.length === 1 && this.#chunks[0] ? this.#chunks[0] : Buffer.concat(this.#chunks);
      const end = 4 + bytes.readUInt32LE(0);
      const whole = bytes.length >= end;
      const rest = whole ? bytes.subarray(end) : bytes;
      this.#chunks = rest.length > 0 ? [rest] : [];
      this.#length = rest.length;
      this.#needed = whole ? 4 : end;
      if (whole) yield parseReply(unpack(bytes.subarray(4, end)));
    }
  }
}

function unpack(bytes: Buffer): Buffer[] {
  const items = [];
  for (let start = 4, end = 0; start <= bytes.length; start = end + 4) {
    end = start + bytes.readUInt32LE(start - 4);
    items.push(bytes.subarray(start, end));
  }
  return items;
}

function parseReply([kind, first, second, third, fourth]: readonly Buffer[]): Reply {
  const name = kind?.toString();
  if (name === 'ready' || name === 'typed' || name === 'series-ended') return { kind: name };
  if (name === 'branch-left' || name === 'walked') return { kind: name };
  if (name === 'output' && first) return { kind: name, chunk: first };
  if (name === 'started' && first) return { kind: name, pid: parseCount(first.toString()) };
  if (name === 'waiting' && first) return { kind: name, inputBytes: parseCount(first.toString()) };
  if (name === 'failed' && first) return { kind: name, reason: first.toString() };
  if ((name === 'ended' || name === 'reads' || name === 'branch-ended') && first && second && third && fourth) {
    const figures = second.toString().split(' ');
    const figure = (place: number) => parseCount(figures[place]);
    const facts = {
      ending: parseEnding(first.toString(), figure(0), figure(1)),
      usage: { cpuMs: figure(2), wallMs: figure(3), memoryKb: figure(4) },
      queuedMs: figure(6),
      stderr: markCut(third, figure(5)),
      files: unpack(fourth).map(parseFile),
    };
    return { kind: name, facts };
  }
  throw new Error('it sent a message that aval does not know');
}

function parseEnding(reason: string, status: number, signal: number): Ending {
  if (reason === 'stopped') return { kind: 'stopped' };
  if (reason === 'cpu' || reason === 'wall' || reason === 'memory' || reason === 'output') {
    return { kind: 'limit', limit: reason };
  }
  if (reason !== '') throw new Error('it sent an ending that aval does not know');
  if (signal === 0) return { kind: 'exit', status };
  const known = Object.entries(constants.signals).find(([, number]) => number === signal);
  return { kind: 'signal', signal: known?.[0] ?? `SIG${signal}` };
}

function parseFile(packed: Buffer): NamedFile {
  const [path, content, executable] = unpack(packed);
  if (!path || !content || !executable) throw new Error('it sent a file that aval cannot read');
  return { path: path.toString(), content, executable: executable.toString() === '1' };
}

function parseCount(text: string | undefined): number {
  if (text === undefined || !/^\d+$/.test(text)) throw new Error('it sent a figure that aval cannot read');
  return Number(text);
}
