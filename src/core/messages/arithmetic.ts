import { count, defineCatalogue } from './catalogue.js';

export const arithmeticMessages = defineCatalogue(
  {
    tests: 'Tests',
    notHandedIn: 'not handed in',
    dropped: (n: number) => `${n} dropped`,
    credited: (n: number) => `${n} credited to everyone`,
    late: (days: number) => `${count(days, 'day')} late`,
    penalty: 'Late',
    latenessUnknown: 'Lateness unknown: no penalty applied',
    markedLate: 'Marked late, by an unknown time: no penalty applied',
    adjust: 'Adjustment by the instructor',
    set: (score: string) => `Grade set to ${score} by the instructor`,
    grade: (max: string) => `Grade, out of ${max}`,
  },
  {
    tests: 'Testes',
    notHandedIn: 'não entregue',
    dropped: (n) => count(n, 'anulado'),
    credited: (n) => `${count(n, 'creditado')} a todos`,
    late: (days) => `${count(days, 'dia')} de atraso`,
    penalty: 'Atraso',
    latenessUnknown: 'Não se sabe se houve atraso: sem desconto',
    markedLate: 'Marcado como atrasado, por tempo desconhecido: sem desconto',
    adjust: 'Ajuste feito pela equipe docente',
    set: (score) => `Nota fixada em ${score} pela equipe docente`,
    grade: (max) => `Nota, de ${max}`,
  },
);
