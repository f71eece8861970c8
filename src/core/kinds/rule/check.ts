/** Decides whether a program keeps a rule. This file is loaded only for a suite that has rules. */
import { once } from '../../once.js';
import { lineOf } from '../../source/search.js';
import type { Line } from '../../source/structure/model.js';
import { dialectOf } from '../../source/structure/read-program.js';
import { toText } from '../../text/bytes.js';
import { compareText } from '../../text/natural-order.js';
import type { AssessedWork } from '../kind.js';
import type { Answer } from './answer.js';
import { checkCalls, checkFunction, checkLoops, checkRecursion } from './functions.js';
import { checkImports } from './imports.js';
import type { Demand, RuleResult } from './model.js';
import { type Study, studyProgram } from './study.js';

const MAX_PLACES = 5;

/** The rules of one grade get the same list of tests. */
const studies = new WeakMap<AssessedWork['tests'], Promise<Study>>();

export async function checkDemand(
  demand: Demand,
  { host, program, tests }: AssessedWork,
): Promise<Omit<RuleResult, 'demand'>> {
  const dialect = dialectOf(program);
  if (!dialect) return { state: 'unchecked', cause: 'language' };
  const study = await once(studies, tests, () => studyProgram(host, program, dialect, tests));
  const { lines = [], ...result } = answerTo(demand, study);
  const distinct = [...new Map(lines.map((each) => [`${each.file.path}:${each.line}`, each])).values()];
  const places = distinct
    .sort((a, b) => compareText(a.file.path, b.file.path) || a.line - b.line)
    .slice(0, result.state === 'unchecked' ? 1 : MAX_PLACES)
    .flatMap(({ file, line }) => lineOf(file.path, toText(file.content), line) ?? []);
  const morePlaces = result.state === 'broken' ? distinct.length - MAX_PLACES : 0;
  return { ...result, ...(places.length > 0 && { places }), ...(morePlaces > 0 && { morePlaces }) };
}

function answerTo(demand: Demand, study: Study): Answer {
  const unread = study.structure.unread.filter(({ file }: Line) => !file.provided);
  if (unread.length > 0) return { state: 'unchecked', cause: 'syntax', lines: unread };
  const answer = answerIn(demand, study);
  const { otherwise } = study;
  if (!otherwise || answerIn(demand, otherwise).state === answer.state) return answer;
  return { state: 'unchecked', cause: 'unsure', lines: [otherwise.condition] };
}

function answerIn(demand: Demand, study: Study): Answer {
  switch (demand.kind) {
    case 'require-recursion':
      return checkRecursion(study, demand.in);
    case 'require-function':
      return checkFunction(study, demand.name);
    case 'forbid-loops':
      return checkLoops(study, demand.in);
    case 'forbid-calls':
      return checkCalls(study, demand.names, demand.in);
    case 'forbid-imports':
    case 'allow-imports':
      return checkImports(study, demand);
  }
}
