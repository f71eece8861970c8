import { defineCatalogue } from '../../messages/catalogue.js';

export const playMessages = defineCatalogue(
  {
    labels: {
      verdict: 'verdict',
      guesses: 'guesses',
      wins: 'wins',
      total: 'total',
      mean: 'mean',
      worst: 'worst',
      hardest: 'hardest',
      lost: 'lost',
    },
    of: (n: number, total: number) => `${n} of ${total}`,
    best: (mean: string) => `(best possible: ${mean})`,
    overWins: '(in the games won)',
    histogram: 'guesses  games',
    stderr: "The program's own messages (stderr):",
    illegalSecret: (secret: string, length: number, digits: number) =>
      `"${secret}" is not a secret. Give ${length} digits from 1 to ${digits}, or "adversary", or "impossible"`,
    secretWithAll: '--all plays every secret, so it takes no SECRET',
    tooManyCodes: (limit: number) => `that game has too many codes: the limit is ${limit}`,
  },
  {
    labels: {
      verdict: 'resultado',
      guesses: 'chutes',
      wins: 'vitórias',
      total: 'total',
      mean: 'média',
      worst: 'pior',
      hardest: 'difíceis',
      lost: 'perdidos',
    },
    of: (n, total) => `${n} de ${total}`,
    best: (mean) => `(melhor possível: ${mean})`,
    overWins: '(nos jogos ganhos)',
    histogram: ' chutes  jogos',
    stderr: 'Mensagens do próprio programa (stderr):',
    illegalSecret: (secret, length, digits) =>
      `"${secret}" não é uma senha. Use ${length} dígitos de 1 a ${digits}, ou "adversary", ou "impossible"`,
    secretWithAll: '--all joga com todas as senhas, então não aceita uma senha',
    tooManyCodes: (limit) => `esse jogo tem códigos demais: o limite é ${limit}`,
  },
);
