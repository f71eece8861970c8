import { sayByKind } from '../../messages/catalogue.js';
import { ReviewError } from '../../messages/reasons.js';
import { inExercise } from '../../model/exercises.js';
import { inPoints } from '../../score/score.js';
import type { AssessedWork, PartKind } from '../kind.js';
import { ruleFormat } from './format.js';
import { causeMessages, demandMessages, ruleMessages, stateMessages } from './messages.js';
import { type Rule, type RuleResult, RuleResultSchema } from './model.js';

const STATUSES = { kept: 'passed', broken: 'failed', waived: 'skipped', unchecked: 'skipped' } as const;

/** A rule about the source, such as "no loops". It can only cost points. */
export const rule: PartKind<Rule> = {
  name: 'rule',
  partFields: { rule: RuleResultSchema.optional() },
  format: ruleFormat,
  async assess(settings, work) {
    const { id, demand, penalty } = settings;
    const result = { demand, ...(await decide(settings, work)) };
    const points = penalty && result.state === 'broken' ? -inPoints(penalty, work.suite.points) : 0;
    return { id, kind: 'rule', points, maxPoints: 0, rule: result };
  },
  describe({ id, rule }, _, locale) {
    if (!rule) return { title: id, label: id };
    const { demand, state, cause, places = [], morePlaces } = rule;
    const m = ruleMessages[locale];
    const title = sayByKind(demandMessages[locale], demand);
    const name = demand.kind === 'require-function' ? demand.name : 'in' in demand ? demand.in : undefined;
    let text = cause && cause !== 'not-built' ? causeMessages[locale][cause](name ?? '') : undefined;
    if (state === 'broken')
      text ??= demand.kind === 'require-recursion' ? m.noRecursion(name) : name && m.calledToo(name);
    const details = [{ text, places }, ...(morePlaces ? [{ text: m.more(morePlaces) }] : [])];
    return {
      title,
      label: `${title} (${stateMessages[locale][state]})`,
      status: STATUSES[state],
      details: text || places.length > 0 ? details : [],
      isOpen: true,
    };
  },
};

async function decide({ id, demand, penalty }: Rule, work: AssessedWork): Promise<Omit<RuleResult, 'demand'>> {
  const { program, suite, tests, decisions } = work;
  const name = inExercise(suite.exercise?.id, id);
  if (decisions.waived?.includes(name)) return { state: 'waived' };
  const results = tests.map(({ result }) => result);
  const verdicts = new Set(results.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'skipped'));
  if (verdicts.size === 1 && verdicts.has('compile-error')) return { state: 'unchecked', cause: 'not-built' };

  const { checkDemand } = await import('./check.js');
  const result = await checkDemand(demand, work);
  const { state, cause, places = [] } = result;
  // A person must decide only when the answer can change the grade.
  if (state === 'unchecked' && penalty && results.some(({ credit }) => credit > 0)) {
    const why = cause === 'language' || cause === 'syntax' ? cause : 'unsure';
    const [place] = places;
    throw new ReviewError(program.name, {
      kind: 'unchecked-rule',
      rule: name,
      why,
      language: program.language.title,
      ...(place && { place }),
    });
  }
  return result;
}
