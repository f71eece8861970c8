/** In Python and JavaScript, the driver reads its one call from a file when it runs. */

import { JudgeError } from '../../../messages/errors.js';
import type { NamedFile, Program } from '../../../model/program.js';
import { type Call, type CallLanguage, sourceFile } from './language.js';

export const python: CallLanguage = {
  assemble: async (_, program) => startedBy('call.py', program),
  runFiles: async (_, __, call) => [callFile(call)],
};

export function startedBy(script: string, program: Program): Program {
  const { language } = program;
  if (!language.run.includes('{entry}'))
    throw new JudgeError(
      `for calls, the suite's "run" command for ${language.title} needs {entry} as a word of its own`,
    );
  const run = language.run.flatMap((word) => (word === '{entry}' ? [`.aval/${script}`, word] : word));
  return { ...program, language: { ...language, run, runFiles: [...(language.runFiles ?? []), script] } };
}

export function callFile({ text }: Call): NamedFile {
  return sourceFile('.aval/call.txt', text);
}
