import type { MemoryFault } from '../model/finding.js';
import { defineCatalogue } from './catalogue.js';

/** What the report of a sanitizer or of Valgrind means, in a beginner's words. */
export const memoryFaultMessages = defineCatalogue<Record<MemoryFault, string>>(
  {
    'out-of-bounds': 'The program read or wrote outside an array or a block of memory.',
    'use-after-free': 'The program used memory that had been freed, or a variable that no longer exists.',
    'bad-free': 'The program freed memory twice, or in a way that does not match how it was allocated.',
    'bad-pointer': 'The program used an address that is not valid, such as a null pointer.',
    uninitialised: 'The program used a value that it had never set.',
    'stack-overflow': 'The stack ran out: a recursion is too deep, or a local array is too large.',
    leak: 'The program allocated memory, and never freed it.',
  },
  {
    'out-of-bounds': 'O programa leu ou escreveu fora de um vetor ou de um bloco de memória.',
    'use-after-free': 'O programa usou memória já liberada, ou uma variável que não existe mais.',
    'bad-free': 'O programa liberou memória duas vezes, ou de um modo que não combina com a alocação.',
    'bad-pointer': 'O programa usou um endereço inválido, como um ponteiro nulo.',
    uninitialised: 'O programa usou um valor que nunca tinha definido.',
    'stack-overflow': 'A pilha acabou: uma recursão é profunda demais, ou um vetor local é grande demais.',
    leak: 'O programa alocou memória e nunca a liberou.',
  },
);
