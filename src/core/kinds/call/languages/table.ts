import { JudgeError } from '../../../messages/errors.js';
import type { Program } from '../../../model/program.js';
import { type CallTask, textFor } from '../model.js';
import { cFamily } from './c.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import { type Call, type CallLanguage, callOf } from './language.js';
import { python } from './script.js';

const LANGUAGES: Readonly<Record<string, CallLanguage>> = { python, javascript, java, c: cFamily, cpp: cFamily };

export function callLanguageOf(program: Program): CallLanguage {
  return LANGUAGES[program.language.id] ?? refuse(program);
}

/** The task's call, in the program's language. */
export function callFor({ call, raises }: CallTask, program: Program): Call {
  const { id } = program.language;
  const canRaise = id !== 'c' && textFor(raises, id) !== undefined;
  return callOf(((!raises || canRaise) && textFor(call, id)) || refuse(program));
}

export function sayInvalidCall({ language }: Program, error: string): string {
  return `this test's call is not valid ${language.title}. Correct it, or list the suite's "languages":\n${error}`;
}

function refuse({ language }: Program): never {
  throw new JudgeError(
    `the suite's calls are not written for ${language.title}. Its "languages" should list only those that they are written for`,
  );
}
