import type { CommonFinding } from '../model/finding.js';
import { defineCatalogue, type Locale } from './catalogue.js';

interface SignalMessages {
  crashed(signal: string, meaning: string): string;
  ended(signal: string): string;
  /** What a signal means in any language, in a beginner's words. */
  readonly meanings: Readonly<Record<string, string>>;
  /** What causes it in C and C++. */
  readonly pointers: Readonly<Record<string, string>>;
  readonly recursion: string;
}

const signalMessages = defineCatalogue<SignalMessages>(
  {
    crashed: (signal, meaning) => `The program crashed (${signal}): ${meaning}`,
    ended: (signal) => `The program was ended by the signal ${signal}.`,
    meanings: {
      SIGSEGV: 'it touched memory that is not its own.',
      SIGFPE: 'an operation on whole numbers failed. The usual cause is a division or a remainder by zero.',
      SIGABRT: 'it, or a library that it uses, found an error and stopped.',
      SIGILL: 'it ran an invalid instruction.',
      SIGPIPE: 'it wrote to something that was already closed.',
    },
    pointers: {
      SIGSEGV:
        'Common causes are an index outside an array, a bad pointer, a scanf without &, and a recursion that is too deep.',
      SIGABRT: 'Common causes are memory that was freed twice, and writing past the end of an array.',
      SIGILL: 'Common causes are a division by zero, a null pointer, and a function that ends without its return.',
    },
    recursion: 'A recursion that is too deep can cause this.',
  },
  {
    crashed: (signal, meaning) => `O programa foi interrompido (${signal}): ${meaning}`,
    ended: (signal) => `O programa foi encerrado pelo sinal ${signal}.`,
    meanings: {
      SIGSEGV: 'ele acessou memória que não é dele.',
      SIGFPE: 'uma operação com inteiros falhou. A causa comum é uma divisão ou um resto por zero.',
      SIGABRT: 'ele, ou uma biblioteca que ele usa, encontrou um erro e parou.',
      SIGILL: 'ele executou uma instrução inválida.',
      SIGPIPE: 'ele escreveu em algo que já estava fechado.',
    },
    pointers: {
      SIGSEGV:
        'Causas comuns são um índice fora do vetor, um ponteiro inválido, um scanf sem & e uma recursão profunda demais.',
      SIGABRT: 'Causas comuns são liberar a mesma memória duas vezes e escrever além do fim de um vetor.',
      SIGILL: 'Causas comuns são uma divisão por zero, um ponteiro nulo e uma função que termina sem o return.',
    },
    recursion: 'Uma recursão profunda demais pode causar isso.',
  },
);

/** Signals that mean the same, and differ by the system or the processor. */
const SAME_AS: Readonly<Record<string, string>> = { SIGBUS: 'SIGSEGV', SIGTRAP: 'SIGILL' };

export function saySignal({ signal, suspect }: Extract<CommonFinding, { kind: 'signal' }>, locale: Locale): string {
  const m = signalMessages[locale];
  const name = SAME_AS[signal] ?? signal;
  const meaning = m.meanings[name];
  const causes = suspect === 'pointers' ? m.pointers[name] : suspect && m.recursion;
  return meaning ? m.crashed(signal, causes ? `${meaning} ${causes}` : meaning) : m.ended(signal);
}
