import { Chalk, supportsColor, supportsColorStderr } from 'chalk';
import { createLogUpdate } from 'log-update';
import type { Locale } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { visibleLines } from '../core/text/visible.js';
import type { Screen } from '../report/terminal/screen.js';

const REDRAW_MS = 100;
/** How often progress is printed when stderr is not a terminal. */
const LOG_EVERY_MS = 10_000;
const BAR_WIDTH = 30;

/** Results go to stdout. Progress, warnings and errors go to stderr. */
export class Terminal {
  readonly screen: Screen;
  readonly #notes: Screen;
  #bar: ReturnType<typeof createLogUpdate> | undefined;
  #drawnAt = performance.now();

  /** The language and the colours are needed before the arguments are parsed, for the parser's own messages. */
  constructor(args: readonly string[]) {
    const locale = chooseLocale(args, process.env);
    const flag = args.findLast((arg) => arg === '--color' || arg === '--no-color');
    const screenFor = (stream: NodeJS.WriteStream, supported: unknown): Screen => ({
      locale,
      paint: new Chalk({ level: (flag ? flag === '--color' : !process.env.NO_COLOR && supported) ? 1 : 0 }),
      width: Math.max(60, Math.min(stream.columns || 80, 120)),
    });
    this.screen = screenFor(process.stdout, supportsColor);
    this.#notes = screenFor(process.stderr, supportsColorStderr);
  }

  print(lines: readonly string[]): void {
    this.write(lines.map((line) => `${line}\n`).join(''));
  }

  printJson(value: unknown): void {
    this.write(`${JSON.stringify(value, null, 2)}\n`);
  }

  write(text: string): void {
    this.#clearProgress();
    process.stdout.write(text);
  }

  /** Waits until each piece is written, so that a slow reader does not make them pile up in memory. */
  async writePieces(pieces: Iterable<string>): Promise<void> {
    this.#clearProgress();
    for (const piece of pieces) {
      // The stream also reports the error as an event, which `main.ts` handles.
      if (await new Promise((resolve) => process.stdout.write(piece, resolve))) return;
    }
  }

  /** Writes to stderr. The text may come from a student, so control characters are escaped. */
  note(text: string, label = ''): void {
    this.#clearProgress();
    // An error may quote a queue's URL, for example after a mistyped flag. Hide the password in it.
    const safe = text.replace(/(rediss?:\/+).*@/gi, '$1***@');
    process.stderr.write(`${label}${visibleLines(safe).join('\n')}\n`);
  }

  warn(text: string): void {
    this.note(text, this.#notes.paint.yellow(`${commandMessages[this.screen.locale].warning}: `));
  }

  error(text: string): void {
    this.note(text, this.#notes.paint.red(`${commandMessages[this.screen.locale].error}: `));
  }

  progress(done: number, total: number): void {
    if (performance.now() - this.#drawnAt < (process.stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS)) return;
    this.#drawnAt = performance.now();
    const counted = commandMessages[this.screen.locale].running(Math.min(done, total), total);
    const filled = Math.round(Math.min(1, done / Math.max(1, total)) * BAR_WIDTH);
    if (!process.stderr.isTTY) {
      process.stderr.write(`${counted}\n`);
      return;
    }
    this.#bar ??= createLogUpdate(process.stderr, { showCursor: true });
    this.#bar(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${counted}`);
  }

  #clearProgress(): void {
    this.#bar?.clear();
  }
}

export function chooseLocale(args: readonly string[], env: NodeJS.ProcessEnv): Locale {
  const flagged = args
    .map((arg, at) => (arg === '--locale' ? args[at + 1] : /^--locale=(.*)/.exec(arg)?.[1]))
    .findLast(Boolean);
  // Windows sets none of these variables.
  const name =
    flagged || env.LC_ALL || env.LC_MESSAGES || env.LANG || new Intl.DateTimeFormat().resolvedOptions().locale;
  return /^pt/i.test(name) ? 'pt-BR' : 'en';
}
