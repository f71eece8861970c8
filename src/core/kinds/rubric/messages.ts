import { defineCatalogue } from '../../messages/catalogue.js';

export const rubricMessages = defineCatalogue(
  {
    title: 'Marked by the teaching staff',
    columns: { criterion: 'Criterion', level: 'Mark', points: 'Points' },
    notMarked: 'not marked yet',
    outOf: (points: string, max: string) => `${points} of ${max}`,
    deducted: (mark: string, points: string) => `marked ${mark}, less ${points} for comments`,
    deduction: (points: string, title: string) => `−${points} in ${title}`,
    repeatedDeduction: 'deducted only once',
    movedLine: (file: string) => `About a line that is not shown here, in ${file}:`,
    automatic: (score: string, max: string) => `Score before marking: ${score} of ${max}.`,
    toBeMarked: (points: string, titles: string) =>
      `The teaching staff will read your code and give up to ${points} more ${points === '1' ? 'point' : 'points'}: ${titles}.`,
  },
  {
    title: 'Avaliado pela equipe da disciplina',
    columns: { criterion: 'Critério', level: 'Avaliação', points: 'Pontos' },
    notMarked: 'ainda não avaliado',
    outOf: (points, max) => `${points} de ${max}`,
    deducted: (mark, points) => `recebeu ${mark}, menos ${points} pelos comentários`,
    deduction: (points, title) => `−${points} em ${title}`,
    repeatedDeduction: 'descontado uma só vez',
    movedLine: (file) => `Sobre uma linha que não aparece aqui, em ${file}:`,
    automatic: (score, max) => `Nota antes da leitura do código: ${score} de ${max}.`,
    toBeMarked: (points, titles) =>
      `A equipe da disciplina vai ler o seu código e dar até mais ${points} ${points === '1' ? 'ponto' : 'pontos'}: ${titles}.`,
  },
);
