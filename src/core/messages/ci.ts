import { defineCatalogue } from './catalogue.js';

export const ciMessages = defineCatalogue(
  {
    junit: 'also write the results to this file, as JUnit XML',
    passed: (passed: number, all: number) => `${passed} of ${all} passed`,
    columns: ['Test', 'Result'],
    more: (n: number) => `and ${n} more`,
  },
  {
    junit: 'grava também os resultados neste arquivo, em JUnit XML',
    passed: (passed, all) => `${passed} de ${all} passaram`,
    columns: ['Teste', 'Resultado'],
    more: (n) => `e mais ${n}`,
  },
);
