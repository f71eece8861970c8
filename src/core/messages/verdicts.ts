import type { Status } from '../model/results.js';
import type { Verdict } from '../model/verdict.js';
import { defineCatalogue } from './catalogue.js';

export const verdictNames = defineCatalogue<Record<Verdict, string>>(
  {
    accepted: 'accepted',
    partial: 'partly right',
    'wrong-answer': 'wrong answer',
    'protocol-violation': 'protocol violation',
    'time-limit': 'time limit',
    'memory-limit': 'memory limit',
    'output-limit': 'output limit',
    'runtime-error': 'runtime error',
    'compile-error': 'compile error',
    skipped: 'skipped',
    'judge-error': 'judge error',
  },
  {
    accepted: 'correto',
    partial: 'parcialmente correto',
    'wrong-answer': 'resposta errada',
    'protocol-violation': 'violação do protocolo',
    'time-limit': 'tempo esgotado',
    'memory-limit': 'memória esgotada',
    'output-limit': 'saída longa demais',
    'runtime-error': 'erro de execução',
    'compile-error': 'erro de compilação',
    skipped: 'não executado',
    'judge-error': 'erro do corretor',
  },
);

export const statusNames = defineCatalogue<Record<Status, string>>(
  {
    graded: 'graded',
    pending: 'pending',
    missing: 'missing',
    excused: 'excused',
    'needs-review': 'needs review',
    'judge-error': 'judge error',
  },
  {
    graded: 'corrigido',
    pending: 'pendente',
    missing: 'não entregue',
    excused: 'dispensado',
    'needs-review': 'em revisão',
    'judge-error': 'erro do corretor',
  },
);
