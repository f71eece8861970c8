import type { Catalogue } from './catalogue.js';

/** An error that aval can explain. A plain string is for errors that only instructors see, and is not translated. */
export class AvalError extends Error {
  readonly text: Catalogue<string>;

  constructor(text: Catalogue<string> | string) {
    const translated = typeof text === 'string' ? { en: text, 'pt-BR': text } : text;
    super(translated.en);
    this.name = new.target.name;
    this.text = translated;
  }
}

/** Bad usage, or a bad suite or input file: exit status 2. */
export class InputError extends AvalError {}

/** A fault of the machine or of the suite's own programs, such as a missing compiler: exit status 3. */
export class JudgeError extends AvalError {}

/** A fault of the machine that may soon pass, such as a full disk. The run is worth trying again. */
export class MachineError extends JudgeError {}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for a failure, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
