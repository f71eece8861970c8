/** Which function of a program calls which, and which of them can be reached when it runs. */
import { once } from '../../once.js';
import { holderOf, type Line, type Scope, type Structure, scopesAround, type Use, type Value } from './model.js';
import { isFunction, type Resolver } from './resolve.js';

export interface Edge extends Line {
  readonly to: Scope;
  /**
   * `certain` is a call. `possible` is a call that may go to another function instead. `mention` is no call, but the
   * code of `to` can run because of it.
   */
  readonly kind: 'certain' | 'possible' | 'mention';
  readonly isDead: boolean;
}

export type CallGraph = ReadonlyMap<Scope, readonly Edge[]>;

/** The language or its library calls these, with no call in the source. */
const IMPLICIT = /^(__\w+__|constructor|~|operator\b.*|toString|valueOf|toJSON|equals|hashCode|\[.*)$/s;
/** The methods of lists, strings and maps whose names students also give to their own methods. */
const LIBRARY_METHOD =
  /^(append|add|push|push_back|pop|insert|remove|delete|erase|clear|get|set|put|has|contains|includes|find|index|indexOf|count|size|length|empty|isEmpty|sort|reverse|copy|update|extend|join|split|replace|map|filter|forEach|reduce|keys|values|items|write|read|print|close|next|equals|compareTo|hashCode|toString|__\w+__)$/;

export function callGraphOf(structure: Structure, resolver: Resolver): CallGraph {
  const graph = new Map<Scope, Edge[]>();
  const add = (from: Scope, to: Scope, kind: Edge['kind'], { file, line }: Line, isDead = false): void => {
    once(graph, from, () => []).push({ to, kind, file, line, isDead });
  };
  const { uses, scopes } = structure;
  const passedOn = new Set<Scope>();
  const unknownCalls: Use[] = [];
  for (const use of uses) {
    const from = holderOf(use.scope);
    const values = resolver.valuesOf(use).flatMap((value) => [value, ...calledWith(value, use, resolver)]);
    const functions = values.filter(isFunction);
    if (use.role === 'call' && functions.length === 0 && values.every(({ kind }) => kind !== 'library'))
      unknownCalls.push(use);
    if (mayCallOperator(use, from, values)) add(from, from, 'possible', use, use.isDead);
    for (const value of values) {
      if (value.kind !== 'defined') continue;
      const { scope } = value;
      if (isFunction(value)) {
        if (use.role === 'inert') continue;
        if (use.role === 'argument' || use.role === 'other') passedOn.add(scope);
        add(from, scope, kindOfEdge(use, value, functions), use, use.isDead);
      } else if (scope.kind !== 'object') add(from, scope, 'mention', use, use.isDead);
      // The functions of an object that is passed on or indexed can be called by any name.
      else if (use.role === 'argument' || use.role === 'other') {
        for (const member of functionsIn(scope, resolver)) {
          passedOn.add(member);
          add(from, member, 'mention', use, use.isDead);
        }
      }
    }
  }
  for (const scope of scopes) {
    const { kind, name, parent } = scope;
    if (!parent || kind === 'block' || kind === 'object') continue;
    const holder = holderOf(parent);
    if (name === undefined)
      add(holder, scope, kind === 'function' && holder.kind === 'function' ? 'certain' : 'mention', scope);
    if (name === undefined && kind === 'function') passedOn.add(scope);
    if (kind !== 'function') continue;
    if (holder.kind === 'class') add(scope, holder, 'mention', scope);
    if (IMPLICIT.test(name ?? '') || (holder.kind === 'class' && resolver.extendsLibrary(holder)))
      add(holder, scope, 'mention', scope);
  }
  for (const use of unknownCalls)
    for (const scope of passedOn) add(holderOf(use.scope), scope, 'possible', use, use.isDead);
  return graph;
}

/** The starts, and all that they lead to by the edges that `follows` accepts. */
export function reachedFrom(graph: CallGraph, starts: Iterable<Scope>, follows: (edge: Edge) => boolean): Set<Scope> {
  const reached = new Set(starts);
  for (const scope of reached) for (const edge of graph.get(scope) ?? []) if (follows(edge)) reached.add(edge.to);
  return reached;
}

/** The first call in `scope` that leads back to it. */
export function recursiveCallIn(graph: CallGraph, scope: Scope, follows: (edge: Edge) => boolean): Edge | undefined {
  const edges = (graph.get(scope) ?? []).filter(follows);
  const leadsBack = (some: readonly Edge[]): boolean =>
    reachedFrom(
      graph,
      some.map(({ to }) => to),
      follows,
    ).has(scope);
  return leadsBack(edges) ? edges.find((edge) => leadsBack([edge])) : undefined;
}

/** In `toString`, `"" + next` can call `toString` again. The same goes for `__eq__`, `operator<<` and the like. */
function mayCallOperator({ name, owner, role, scope }: Use, from: Scope, values: readonly Value[]): boolean {
  const isOperator = IMPLICIT.test(from.name ?? '') && !/^(__init__|constructor|~)$/.test(from.name ?? '');
  if (!isOperator || role === 'call' || role === 'owner') return false;
  if (!owner && scopesAround(scope).some((each) => holderOf(each) === from && each.bindings.has(name))) return false;
  return values.some((value) => value.kind === 'nothing' || (value.kind === 'defined' && value.isInstance));
}

function kindOfEdge(
  use: Use,
  value: Value & { kind: 'defined' },
  all: readonly (Value & { kind: 'defined' })[],
): Edge['kind'] {
  if (use.role === 'owner') return 'mention';
  const { scope, isGuess } = value;
  const others = all.filter((each) => each.scope !== scope);
  const isOverloaded = others.some((each) => each.scope.parent === scope.parent && each.scope.file === scope.file);
  const isDoubtful = isGuess && (others.length > 0 || LIBRARY_METHOD.test(use.name) || use.role !== 'call');
  // A function that is an argument, as in `map(walk, children)`, is there to be called.
  return isOverloaded || isDoubtful || use.role === 'other' ? 'possible' : 'certain';
}

/** To call a class is to call its constructor. To call a JavaScript module is to call what it exports. */
function calledWith(value: Value, { role, call }: Use, resolver: Resolver): Value[] {
  if (value.kind !== 'defined' || isFunction(value) || role === 'owner' || role === 'inert') return [];
  const { scope, isInstance } = value;
  if (scope.kind === 'module') return resolver.membersOf(scope, 'default');
  const names = !call ? [] : isInstance ? ['__call__', 'operator()'] : ['__init__', 'constructor'];
  return names
    .flatMap((name) => resolver.membersOf(scope, name))
    .filter((each) => {
      const { fewest = 0, most = Infinity } = (each.kind === 'defined' && each.scope.signature) || {};
      return call && call.count >= fewest && call.count <= most;
    });
}

function functionsIn(scope: Scope, resolver: Resolver): Scope[] {
  const members = [...scope.bindings.keys()].flatMap((name) => resolver.membersOf(scope, name));
  return members.filter(isFunction).map((member) => member.scope);
}
