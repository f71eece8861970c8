/** Describes a failure that gives no answer: a crash, a limit, a failed build or an empty output. */

import { verdictNames } from '../core/messages/verdicts.js';
import type { Outcome } from '../core/model/outcome.js';

export interface Crash {
  readonly title: string;
  /** The error's own words, without line numbers and addresses. */
  readonly message: string;
  /** Whether the message tells the cause. "list index out of range" does not. */
  readonly isSpecific: boolean;
  /** The line of code where it happened. */
  readonly code?: string;
}

/** These errors quote something, but many different bugs lead to the same words. */
const VAGUE = /^(Key|Assertion|UnboundLocal)|NoneType|undefined|null|NameError: name '\w{1,2}'|byte index/i;
const QUOTES = /(['"`]).+\1/;
const KEYWORD = /^(if|elif|else|for|while|return|in|not|and|or|def|print|printf|scanf|input|len|range|int|float)$/;

export function crashOf({ verdict, findings }: Outcome): Crash | undefined {
  const vague = (title: string, code?: string): Crash => ({ title, message: '', isSpecific: false, code });
  if (findings.some(({ kind }) => kind === 'input-exhausted'))
    return { title: 'Reads past the end of the input', message: '', isSpecific: true };
  for (const finding of findings) {
    switch (finding.kind) {
      case 'exception': {
        const message = finding.message.replace(/0x[\da-f]+/g, '').replace(/.* by zero$/, '');
        const isSpecific = QUOTES.test(message) && !VAGUE.test(`${finding.name}: ${message}`);
        return { title: `Stops with ${finding.name}`, message, isSpecific, code: finding.place?.code };
      }
      case 'memory-error':
        return vague(`Has a memory error${finding.fault ? ` (${finding.fault})` : ''}`, finding.place?.code);
      case 'signal':
        return vague(`Crashes with ${finding.signal}`);
      case 'exit-status':
        return findings.some(({ kind }) => kind === 'right-output')
          ? { title: `Prints the right output, but ends with status ${finding.status}`, message: '', isSpecific: true }
          : vague(`Ends with status ${finding.status}`);
      case 'limit':
        return vague(`Exceeds the ${verdictNames.en[verdict]}`);
      case 'no-output':
        return vague('Prints nothing');
      case 'missing-file':
        return vague(`Does not write ${finding.path}`);
      case 'build-failed':
        return buildError(finding.log);
    }
  }
  return undefined;
}

/** A line of code without the student's own names, texts and spaces. */
export function shapeOf(code: string): string {
  return code
    .replace(/(["']).*?\1/g, '""')
    .replace(/(#|\/\/ ).*/, (comment, _, at) => (at > 0 ? '' : comment))
    .replace(/[\p{L}_][\p{L}\d_]*/gu, (word) => (KEYWORD.test(word) ? word : 'x'))
    .replace(/\s/g, '');
}

/** Reads the first error of a log. Python and Node.js quote the line before the error, and compilers after it. */
function buildError(log: string): Crash {
  const lines = log.split('\n', 200).map((line) => line.slice(0, 300));
  const at = lines.findIndex((line) => /\berror(\[\w+\])?: |^\w+Error: |undefined reference/.test(line));
  const error = lines[at] ?? '';
  const marker = lines.findIndex(
    (line, index) => /^[\s|]*[~^]*\^/.test(line) && (index > at || /^\w+Error/.test(error)),
  );
  const message = error
    .replace(/^.*?(\berror(\[\w+\])?: |(?=undefined reference))/, '')
    .replace(/ (on|at) line \d+/, '');
  const isSpecific = /undefined reference|Missing parentheses in call|should be declared in a file/.test(message);
  return {
    title: 'Does not compile',
    message: isSpecific ? message : shapeOfMessage(message),
    isSpecific,
    code: lines[marker - 1]?.replace(/^\s*\d+ \|/, '').trim(),
  };
}

/** Leaves out the names that a message quotes. */
function shapeOfMessage(message: string): string {
  return message.replace(/['‘`]\w+['’`]/g, 'x');
}
