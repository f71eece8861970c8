import { count, defineCatalogue, type Locale } from '../../messages/catalogue.js';
import { formatNumber } from '../../messages/numbers.js';
import type { SubmissionScore } from '../../model/results.js';
import { roundPoints, sum } from '../../score/points.js';
import type { CriterionResult } from './model.js';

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
    atLines: (n: number) => `The code below has ${count(n, 'comment')}.`,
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
    atLines: (n) => `O código abaixo tem ${count(n, 'comentário')}.`,
    automatic: (score, max) => `Nota antes da leitura do código: ${score} de ${max}.`,
    toBeMarked: (points, titles) =>
      `A equipe da disciplina vai ler o seu código e dar até mais ${points} ${points === '1' ? 'ponto' : 'pontos'}: ${titles}.`,
  },
);

/** The level of a mark, and what comments took from it. It may be empty. */
export function sayMark({ mark, level, deducted }: CriterionResult, locale: Locale): string {
  const m = rubricMessages[locale];
  if (mark === undefined) return m.notMarked;
  const less = deducted && m.deducted(formatNumber(mark, locale), formatNumber(deducted, locale));
  return [level, less].filter(Boolean).join('; ');
}

/** Tells a student what is still to be marked. Undefined when there is nothing. */
export function sayToBeMarked({ parts }: SubmissionScore, locale: Locale): string | undefined {
  const open = parts.filter(({ rubric }) => rubric && rubric.mark === undefined);
  if (open.length === 0) return undefined;
  const points = formatNumber(roundPoints(sum(open.map(({ maxPoints }) => maxPoints))), locale);
  return rubricMessages[locale].toBeMarked(points, [...new Set(open.map(({ rubric }) => rubric?.title))].join('; '));
}
