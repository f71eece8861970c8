/**
 * Finds what a name can stand for. It follows scopes, imports, assignments and declared types. It does not follow the
 * order of statements, or values that are passed to a function, so a name can have several values, or an unknown one.
 */
import { modulePath } from './javascript.js';
import {
  type Binding,
  DATA,
  type Expression,
  holderOf,
  type LibraryValue,
  type Scope,
  type Structure,
  scopesAround,
  UNKNOWN,
  type Use,
  type Value,
} from './model.js';

/** The functions that import a module whose name is their first argument. */
export const IMPORTER = /^(__import__|import_module|require)$/;

/** These return a list, a string or the like. */
const MAKES_DATA = /^(list|dict|set|tuple|str|sorted|input|split|deque|defaultdict|Counter|slice|map|filter|from)$/;
/** The methods by which a function object is called in Java and JavaScript. */
const CALLS_OWNER = /^(apply|applyAs\w+|accept|test|get|run|call|compare|bind)$/;
const PYTHON_BUILT_IN =
  /^(abs|all|any|bin|chr|dict|divmod|enumerate|eval|filter|float|format|hex|id|input|int|len|list|map|max|min|next|oct|open|ord|pow|print|range|reversed|round|set|sorted|str|sum|tuple|type|zip)$/;
const MAX_VALUES = 50;
const MAX_DEPTH = 200;

export class Resolver {
  private readonly known = new Map<Expression, readonly Value[]>();
  private readonly classes: readonly Scope[];
  private readonly modules: readonly Scope[];
  private depth = 0;

  constructor(private readonly structure: Structure) {
    this.classes = structure.scopes.filter(({ kind }) => kind === 'class' || kind === 'object');
    this.modules = structure.scopes.filter(({ kind }) => kind === 'module');
  }

  valuesOf(expression: Expression): readonly Value[] {
    const known = this.known.get(expression);
    if (known) return known;
    if (this.depth > MAX_DEPTH) return [UNKNOWN];
    // `node = node.next` refers to itself.
    this.known.set(expression, []);
    this.depth++;
    const values = [...new Set(this.evaluate(expression))].slice(0, MAX_VALUES);
    this.depth--;
    this.known.set(expression, values);
    return values;
  }

  /** The values of a name in one scope, or in the classes that it extends. */
  membersOf(scope: Scope, name: string, isMethod?: boolean): Value[] {
    const family = new Set([scope]);
    const members: Value[] = [];
    for (const each of family) {
      const found = this.valuesOfAll(bindingsIn(each, name, isMethod));
      // In Java, a class inherits the overloads that it does not define itself.
      const signatures = members.map(arityOf);
      members.push(...found.filter((value) => !signatures.includes(arityOf(value))));
      if (members.length > 0 && !isMethod) break;
      for (const base of this.basesOf(each)) family.add(base);
    }
    return members;
  }

  private evaluate(expression: Expression): readonly Value[] {
    switch (expression.kind) {
      case 'use': {
        const values = expression.owner ? this.member(expression, expression.owner) : this.lookUp(expression);
        return this.fitting(values, expression);
      }
      case 'instance':
        return this.valuesOf(expression.type).map(instanceOf);
      case 'element':
        // A declared type does not tell an array of objects from one object.
        return this.valuesOf(expression.of).map((value) =>
          value.kind === 'defined' && value.scope.kind === 'class' && this.hasDeclaredTypes ? value : UNKNOWN,
        );
      case 'result': {
        if (expression.wrapped) return this.valuesOf(expression.wrapped);
        const callees = this.valuesOf(expression.callee);
        return callees.length > 0 ? callees.flatMap((value) => this.resultOf(value, expression.callee)) : [UNKNOWN];
      }
      default:
        return [expression];
    }
  }

  private resultOf(callee: Value, { call, name, owner }: Use): readonly Value[] {
    if (name === 'bind' && owner) return this.valuesOf(owner);
    if (callee.kind === 'defined') {
      const { kind, signature } = callee.scope;
      if (kind === 'class' && !callee.isInstance) return [instanceOf(callee)];
      return signature?.returns ? this.valuesOf(signature.returns) : [UNKNOWN];
    }
    const called = callee.kind === 'library' ? (callee.path.at(-1) ?? '') : '';
    const [module] = call?.texts ?? [];
    if (IMPORTER.test(called) && module !== undefined) return [{ kind: 'library', path: this.pathOf(module) }];
    return [MAKES_DATA.test(called) && !this.hasDeclaredTypes ? DATA : UNKNOWN];
  }

  /** The parts of a module's name. */
  pathOf(module: string): string[] {
    return this.structure.dialect === 'javascript' ? modulePath(module) : module.split('.');
  }

  private lookUp(use: Use): readonly Value[] {
    const { name, isMethod } = use;
    const scopes = scopesAround(use.scope);
    const builtIn: Value = { kind: 'library', path: [name] };
    for (const scope of scopes) {
      if (scope.kind === 'class' && this.hasDeclaredTypes) {
        const members = this.membersOfInstance(scope, use);
        if (members.length > 0) return members;
      }
      // In Python and JavaScript, a method does not see the names of its class.
      const isHidden =
        scope.kind === 'object' ||
        (scope.kind === 'class' && (scope !== use.scope || this.structure.dialect !== 'python'));
      const bindings = bindingsIn(scope, name, isMethod).filter(
        ({ from }) => !this.hasDeclaredTypes || scope.kind !== 'block' || from <= use.at,
      );
      if (isHidden || bindings.length === 0) continue;
      const values = this.valuesOfAll(bindings);
      // In `sorted = sorted`, the second name is the built-in one.
      if (values.length === 0 && bindings.some(({ value }) => value === use)) break;
      if (values.length === 0) return [UNKNOWN];
      const hidesBuiltIn = this.structure.dialect === 'python' && scope.kind === 'module' && PYTHON_BUILT_IN.test(name);
      const isEarly = hidesBuiltIn && bindings.every(({ from }) => from > use.at);
      if (!isEarly) return values;
      // Until its own line has run, `sum = sum(numbers)` or `def sum` does not hide the built-in function.
      const isDefined = values.some(({ kind }) => kind === 'defined');
      const isAtTop = holderOf(use.scope) === scope;
      return (use.role === 'call' ? isAtTop || !isDefined : isAtTop && isDefined) ? [builtIn] : values;
    }
    const opened = scopes.flatMap(({ opened }) => opened).flatMap((module) => this.valuesOf(module));
    const own = opened.flatMap((module) =>
      module.kind === 'defined' ? this.membersOf(module.scope, name, isMethod) : [],
    );
    if (own.length > 0) return own;
    // C++ also looks for a function in the namespaces of its arguments.
    const namespaces = this.structure.dialect === 'cpp' && use.call ? this.modules : [];
    return [
      builtIn,
      ...opened.flatMap((module) => (module.kind === 'library' ? memberOfLibrary(module, name) : [])),
      ...namespaces.flatMap((namespace) => this.membersOf(namespace, name)),
    ];
  }

  private member(use: Use, owner: Expression): readonly Value[] {
    const { name, isMethod } = use;
    const owners = this.valuesOf(owner);
    const values = owners.flatMap((value): readonly Value[] => {
      if (value.kind === 'library') {
        // A field of an unknown object, or one such as `pair.second`, can hold an object of the program.
        if (value.isGuess || (value.isInstance && use.role === 'owner')) return [];
        const assigned = use.role === 'call' ? [] : this.fieldsCalled(name);
        return value.isInstance && assigned.length > 0 ? assigned : [memberOfLibrary(value, name)];
      }
      if (value.kind !== 'defined') return [];
      const { scope, isInstance } = value;
      if (scope.kind === 'function' && !isInstance) return CALLS_OWNER.test(name) ? [value] : [];
      const members = isInstance ? this.membersOfInstance(scope, use) : this.membersOf(scope, name, isMethod);
      const isData = use.role !== 'call' && !this.hasDeclaredTypes && scope.kind !== 'module';
      const fields = members.length === 0 || isData ? this.fieldsCalled(name) : [];
      const isInherited = members.length + fields.length === 0 && scope.kind === 'class';
      // A method that the class lacks comes from a library's class that it extends.
      return isInherited && this.extendsLibrary(scope) ? [{ kind: 'library', path: [name] }] : [...members, ...fields];
    });
    if (values.length === 0) return this.guessMember(use);
    // A variable that holds a list in one place may hold an object of the program in another.
    const mayBeOwn = !values.some(isFunction) && owners.some(isUncertain);
    return mayBeOwn ? [...values, ...this.guessMember(use).filter(isFunction)] : values;
  }

  /** For an object of unknown type: every member of the program that has this name, and a library's. */
  private guessMember({ name, isMethod, role }: Use): readonly Value[] {
    if (name === '') return [UNKNOWN];
    const declared = this.valuesOfAll(this.classes.flatMap((scope) => bindingsIn(scope, name, isMethod)));
    const own = [...declared, ...this.fieldsCalled(name)];
    const possible = own.map((value) => (isFunction(value) ? { ...value, isGuess: true } : value));
    const isField = own.length > 0 && role !== 'call' && !own.some(isFunction);
    return isField ? own : [...possible, { kind: 'library', path: [name], isGuess: true }];
  }

  /** The object may belong to a class that extends `scope`, and that has its own version of a method. */
  private membersOfInstance(scope: Scope, { name, isMethod }: Use): Value[] {
    const overriding = this.classes.filter((each) => each.bindings.has(name) && this.ancestorsOf(each).has(scope));
    const others = this.valuesOfAll(overriding.flatMap((each) => bindingsIn(each, name, isMethod)));
    return [...this.membersOf(scope, name, isMethod), ...others.filter(isFunction)];
  }

  /** Leaves out the overloads that cannot take the arguments. If none can, the call is to a library's function. */
  private fitting(values: readonly Value[], { call, name, scope }: Use): readonly Value[] {
    const fitting = values.filter((value) => {
      const signature = call && value.kind === 'defined' ? value.scope.signature : undefined;
      if (!call || !signature) return true;
      const isStandard = call.hasRange && signature.refusesRange && RANGE_FUNCTIONS.test(name);
      return call.count >= signature.fewest && call.count <= signature.most && !isStandard;
    });
    if (fitting.length > 0 || values.length === 0) return fitting;
    const opened = scopesAround(scope).flatMap(({ opened }) => opened.flatMap((module) => this.valuesOf(module)));
    return [{ kind: 'library', path: [] } as const, ...opened].flatMap((module) =>
      module.kind === 'library' ? memberOfLibrary(module, name) : [],
    );
  }

  extendsLibrary(scope: Scope): boolean {
    return [scope, ...this.ancestorsOf(scope)].some(({ bases }) =>
      bases.some((base) => this.valuesOf(base).some(({ kind }) => kind === 'library')),
    );
  }

  private ancestorsOf(scope: Scope): Set<Scope> {
    const all = new Set(this.basesOf(scope));
    for (const each of all) for (const base of this.basesOf(each)) all.add(base);
    return all;
  }

  /** A module passes on the names of the modules that it has opened, as a class does those of its bases. */
  private basesOf({ bases, opened, kind, bindings }: Scope): Scope[] {
    const exported = kind === 'module' ? (bindings.get('default') ?? []).map(({ value }) => value) : [];
    return [...bases, ...opened, ...exported]
      .flatMap((base) => this.valuesOf(base))
      .flatMap((value) => (value.kind === 'defined' ? value.scope : []));
  }

  private fieldsCalled(name: string): Value[] {
    return (this.structure.fields.get(name) ?? []).flatMap((value) => this.valuesOf(value));
  }

  private valuesOfAll(bindings: readonly Binding[]): Value[] {
    return bindings.flatMap(({ value }) => this.valuesOf(value));
  }

  private get hasDeclaredTypes(): boolean {
    return this.structure.dialect !== 'python' && this.structure.dialect !== 'javascript';
  }
}

/** The functions of `<algorithm>` and `<numeric>` whose names students also give to their own functions. */
const RANGE_FUNCTIONS =
  /^(\w*sort|reverse|find|count|search|binary_search|\w+_bound|m(in|ax)_element|accumulate|fill|copy|unique|rotate|remove|replace|merge|partition|equal)$/;

export function isFunction(value: Value): value is Value & { kind: 'defined' } {
  return value.kind === 'defined' && value.scope.kind === 'function' && !value.isInstance;
}

function isUncertain(value: Value): boolean {
  return value.kind === 'unknown' || (value.kind === 'library' && value.isGuess === true);
}

function bindingsIn({ bindings }: Scope, name: string, isMethod: boolean | undefined): Binding[] {
  return (bindings.get(name) ?? []).filter((each) => isMethod === undefined || isMethod === Boolean(each.isMethod));
}

function instanceOf(value: Value): Value {
  return value.kind === 'defined' || value.kind === 'library' ? { ...value, isInstance: true } : value;
}

function memberOfLibrary({ path }: LibraryValue, name: string): Value {
  return { kind: 'library', path: [...path, name] };
}

function arityOf(value: Value): number | undefined {
  return value.kind === 'defined' ? value.scope.signature?.most : undefined;
}
