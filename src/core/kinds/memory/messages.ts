import { count, defineCatalogue } from '../../messages/catalogue.js';
import type { MemoryState } from './model.js';

export const memoryStateMessages = defineCatalogue<Record<MemoryState, string>>(
  {
    clean: 'no errors',
    errors: 'errors found',
    waived: 'waived',
    unchecked: 'not checked',
    'other-language': 'only for C and C++',
  },
  {
    clean: 'sem erros',
    errors: 'com erros',
    waived: 'dispensada',
    unchecked: 'não feita',
    'other-language': 'só para C e C++',
  },
);

export const memoryMessages = defineCatalogue(
  {
    title: 'Memory check',
    found: (name: string, test: string, others: number) =>
      `The sanitizer reports "${name}" in the test ${test}${others > 0 ? ` and ${count(others, 'other')}` : ''}.`,
    allocatedHere: 'It was allocated here:',
    inSuiteCode: "The test's own code made this access, to memory that was allocated or freed here:",
    more: (n: number) => `There ${n === 1 ? 'is' : 'are'} ${count(n, 'more error')}.`,
    onlyHidden: 'A hidden test has a memory error. Try cases of your own, such as the smallest and the largest.',
    notChecked: (n: number) =>
      `${count(n, 'test was', 'tests were')} not checked in full: with the sanitizers, the program did not build, passed a limit or gave another result.`,
  },
  {
    title: 'Verificação de memória',
    found: (name, test, others) =>
      `O sanitizador relata "${name}" no teste ${test}${others > 0 ? ` e em mais ${others}` : ''}.`,
    allocatedHere: 'Ela foi alocada aqui:',
    inSuiteCode: 'O acesso foi feito pelo código do teste, em memória que foi alocada ou liberada aqui:',
    more: (n) => `Há mais ${count(n, 'erro')}.`,
    onlyHidden: 'Um teste oculto tem um erro de memória. Tente casos seus, como o menor e o maior.',
    notChecked: (n) =>
      `${count(n, 'teste não foi verificado', 'testes não foram verificados')} por inteiro: com os sanitizadores, o programa não compilou, passou de um limite ou deu outro resultado.`,
  },
);
