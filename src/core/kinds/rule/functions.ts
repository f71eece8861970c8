/** The rules about functions: what they are called, what they call, and whether they loop. */
import { type Edge, reachedFrom, recursiveCallIn } from '../../source/structure/call-graph.js';
import { endsWith, holderOf, type Line, type Scope, scopesAround, type Use } from '../../source/structure/model.js';
import { isFunction } from '../../source/structure/resolve.js';
import { type Answer, answerFor, evaluates, REFLECTION } from './answer.js';
import type { Study } from './study.js';

const NO_FUNCTION: Answer = { state: 'broken', cause: 'no-function' };
/** `sys.float_info.max` and `numeric_limits<int>::max()` are only numbers. */
const LIMITS = /^(float_info|numeric_limits)$/;

const isCertain = ({ kind }: Edge): boolean => kind === 'certain';
const isCall = ({ kind }: Edge): boolean => kind !== 'mention';
const isLive = ({ isDead }: Edge): boolean => !isDead;

export function checkFunction(study: Study, name: string): Answer {
  return functionsCalled(study, name).length > 0 ? { state: 'kept' } : NO_FUNCTION;
}

export function checkRecursion(study: Study, within: string | undefined): Answer {
  const { graph, structure, starts } = study;
  const named = within === undefined ? undefined : functionsCalled(study, within);
  if (named?.length === 0) return NO_FUNCTION;
  const own = structure.scopes.filter(({ kind, file }) => kind === 'function' && !file.provided);
  const reached = reachedFrom(graph, starts, isLive);
  const findCall = (scopes: ReadonlySet<Scope>, follows: (edge: Edge) => boolean): Edge | undefined => {
    let call: Edge | undefined;
    for (const scope of own) if (scopes.has(scope)) call ??= recursiveCallIn(graph, scope, follows);
    return call;
  };
  const calledBy = (follows: (edge: Edge) => boolean): Set<Scope> =>
    named
      ? reachedFrom(
          graph,
          named.filter((scope) => reached.has(scope)),
          follows,
        )
      : reached;

  const isLiveCall = (edge: Edge): boolean => isLive(edge) && isCertain(edge);
  if (findCall(calledBy(isLiveCall), isLiveCall)) return { state: 'kept' };
  const mayBeCall = (edge: Edge): boolean => isLive(edge) && isCall(edge);
  const possible = findCall(calledBy(mayBeCall), mayBeCall);
  if (possible) return { state: 'unchecked', cause: 'unsure', lines: [possible] };

  const unreached = findCall(reachedFrom(graph, named ?? own, isCertain), isCertain);
  if (!unreached) return { state: 'broken', lines: named };
  const isReflection = ({ name, owner, scope, file }: Use): boolean =>
    REFLECTION.test(name) &&
    !(owner && /^(compile|exec)$/.test(name)) &&
    !file.provided &&
    reached.has(holderOf(scope));
  const reflection = structure.uses.find(isReflection);
  return reflection ? answerFor([], [reflection]) : { state: 'broken', cause: 'unreached', lines: [unreached] };
}

export function checkLoops(study: Study, within: string | undefined): Answer {
  const { loops, uses } = study.structure;
  return answerWithin(
    study,
    within,
    loops,
    uses.filter((use) => evaluates(use, ['for', 'while'])),
  );
}

export function checkCalls(study: Study, names: readonly string[], within: string | undefined): Answer {
  const { structure, resolver } = study;
  const paths = names.map(pathOf);
  // Python reads the full-width `ｓ` as `s`.
  const plain = (path: readonly string[]): string[] => path.map((name) => name.normalize('NFKC'));
  const isForbidden = (path: readonly string[]): boolean => paths.some((end) => endsWith(plain(path), plain(end)));
  const lastNames = paths.flatMap((path) => path.slice(-1));
  const [certain, possible]: [Use[], Use[]] = [[], []];
  for (const use of structure.uses.filter(({ role }) => role !== 'inert')) {
    const values = resolver.valuesOf(use);
    const forbidden = values.filter((value) =>
      value.kind === 'library'
        ? !value.isInstance && isForbidden(value.path) && !value.path.some((name) => LIMITS.test(name))
        : isFunction(value) && value.scope.file.provided && isForbidden(namesOf(value.scope)),
    );
    const isGuess = forbidden.every((value) => value.kind === 'library' && value.isGuess);
    const mayBeOwn = values.some((value) =>
      isFunction(value) ? !value.scope.file.provided : isGuess && value.kind === 'unknown',
    );
    // `Math.max` is a function even when it is not called, but `options.sort` may be a field.
    const mayBeField =
      use.role !== 'call' &&
      forbidden.every(
        (value) =>
          value.kind === 'library' && (value.isGuess || (use.owner && !use.isMethod && value.path.length !== 2)),
      );
    const hasComputedName = use.name === 'getattr' && use.call?.texts[1] === undefined;
    if (forbidden.length > 0 && use.role !== 'owner') (mayBeOwn || mayBeField ? possible : certain).push(use);
    else if (hasComputedName || evaluates(use, lastNames)) possible.push(use);
  }
  return answerWithin(study, within, certain, possible);
}

/** Keeps the lines that are in the function `within`, or in one that it calls. */
function answerWithin(
  study: Study,
  within: string | undefined,
  certain: readonly (Line & { readonly scope: Scope })[],
  possible: readonly Use[],
): Answer {
  if (within === undefined) return answerFor(certain, possible);
  const named = functionsCalled(study, within);
  if (named.length === 0) return NO_FUNCTION;
  const inside = (follows: (edge: Edge) => boolean) => {
    const covered = reachedFrom(study.graph, named, follows);
    return ({ scope }: { readonly scope: Scope }): boolean => scopesAround(scope).some((each) => covered.has(each));
  };
  return answerFor(certain.filter(inside(isCertain)), [...certain, ...possible].filter(inside(isCall)));
}

/** The student's functions and methods that have this name, or that a variable of this name holds. */
function functionsCalled({ structure, resolver }: Study, name: string): Scope[] {
  const path = pathOf(name);
  const [last = ''] = path.slice(-1);
  const bound = structure.scopes
    .filter((scope) => endsWith([...namesOf(scope), last], path))
    .flatMap(({ bindings }) => bindings.get(last) ?? [])
    .map(({ value }) => value);
  const values = [...bound, ...((path.length === 1 && structure.fields.get(last)) || [])].flatMap((value) =>
    resolver.valuesOf(value),
  );
  return [...new Set(values.filter(isFunction).map(({ scope }) => scope))].filter(({ file }) => !file.provided);
}

/** `Tree` and `insert`, for a method. */
function namesOf(scope: Scope): string[] {
  return scopesAround(scope)
    .flatMap(({ name }) => name ?? [])
    .reverse();
}

function pathOf(name: string): string[] {
  return name.split(/\.|::/);
}
