import { defineCatalogue } from './catalogue.js';

/** What students read on Gradescope and GitHub Classroom, beyond what `check` says. */
export const platformMessages = defineCatalogue(
  {
    notGraded:
      'This submission was not graded, because of a fault in the autograder and not in your program. Tell your instructor.',
    submission: 'Submission',
    allTests: 'All tests',
    scoredTogether: 'A test with no points beside it is scored together with others.',
  },
  {
    notGraded:
      'Esta entrega não foi corrigida, por causa de uma falha do corretor, e não do seu programa. Avise o professor.',
    submission: 'Entrega',
    allTests: 'Todos os testes',
    scoredTogether: 'Um teste sem pontos ao lado é pontuado em conjunto com outros.',
  },
);
