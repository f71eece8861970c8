import { defineCatalogue } from './catalogue.js';

export const arithmeticMessages = defineCatalogue(
  {
    tests: 'Tests',
    efficiency: (mean: string) => `Few guesses (a mean of ${mean})`,
    grade: (max: string) => `Grade, out of ${max}`,
  },
  {
    tests: 'Testes',
    efficiency: (mean) => `Poucos chutes (média de ${mean})`,
    grade: (max) => `Nota, de ${max}`,
  },
);
