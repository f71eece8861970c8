import { defineCatalogue } from './catalogue.js';

const badMemory =
  'it touched memory that is not its own. Look for an index outside an array, a bad pointer, a scanf without &, or endless recursion.';
const memoriaInvalida =
  'ele acessou memória que não é dele. Procure um índice fora do vetor, um ponteiro inválido, um scanf sem & ou uma recursão sem fim.';

/** What a signal means, in a beginner's words. */
export const signalMessages = defineCatalogue(
  {
    SIGSEGV: badMemory,
    SIGBUS: badMemory,
    SIGFPE: 'it divided a whole number by zero, with / or %.',
    SIGABRT:
      'it gave up by itself. Look for a failed assert, an uncaught exception, or memory freed twice or overwritten.',
    SIGILL:
      'it ran an invalid instruction. Look for a division by zero, a null pointer, or a function that ends without its return.',
    SIGPIPE: 'it wrote to something that was already closed.',
  },
  {
    SIGSEGV: memoriaInvalida,
    SIGBUS: memoriaInvalida,
    SIGFPE: 'ele dividiu um número inteiro por zero, com / ou %.',
    SIGABRT:
      'ele mesmo se interrompeu. Procure um assert que falhou, uma exceção não tratada, ou memória liberada duas vezes ou sobrescrita.',
    SIGILL:
      'ele executou uma instrução inválida. Procure uma divisão por zero, um ponteiro nulo ou uma função que termina sem o return.',
    SIGPIPE: 'ele escreveu em algo que já estava fechado.',
  },
);
