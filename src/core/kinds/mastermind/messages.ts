import { count, defineCatalogue } from '../../messages/catalogue.js';

export const gameMessages = defineCatalogue(
  {
    secret: 'secret',
    guessesTitle: 'Guesses',
    guesses: (n: number) => count(n, 'guess', 'guesses'),
    meanGuesses: (mean: string, best?: string) =>
      `Mean guesses in the games won: ${mean}${best ? ` (the best possible over all secrets is ${best})` : ''}.`,
    efficiencyTitle: 'Few guesses',
    efficiency: (mean: string) => `Few guesses (a mean of ${mean})`,
    noInputFile: 'a game reads no input file. To try a secret of your own, use: aval play PROGRAM SECRET',
    board: {
      turn: 'Turn',
      guess: 'Guess',
      reply: 'Reply',
      offending: 'at fault',
      silent: '(no line came)',
      key: '● right digit in the right place   ○ right digit in another place',
    },
    chart: {
      heading: 'Guesses in the games won',
      own: 'this program',
      best: 'best possible, over all secrets',
      won: (wins: number, played: number) => `Won ${wins} of ${count(played, 'game')}.`,
    },
  },
  {
    secret: 'senha',
    guessesTitle: 'Chutes',
    guesses: (n) => count(n, 'chute'),
    meanGuesses: (mean, best) =>
      `Média de chutes nos jogos ganhos: ${mean}${best ? ` (a melhor possível, com todas as senhas, é ${best})` : ''}.`,
    efficiencyTitle: 'Poucos chutes',
    efficiency: (mean) => `Poucos chutes (média de ${mean})`,
    noInputFile: 'um jogo não lê arquivo de entrada. Para testar uma senha sua, use: aval play PROGRAMA SENHA',
    board: {
      turn: 'Rodada',
      guess: 'Chute',
      reply: 'Resposta',
      offending: 'o erro',
      silent: '(não veio nenhuma linha)',
      key: '● dígito certo no lugar certo   ○ dígito certo em outro lugar',
    },
    chart: {
      heading: 'Chutes nos jogos ganhos',
      own: 'este programa',
      best: 'melhor possível, com todas as senhas',
      won: (wins, played) => `Ganhou ${wins} de ${count(played, 'jogo')}.`,
    },
  },
);
