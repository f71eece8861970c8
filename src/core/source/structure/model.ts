/**
 * What a program defines and uses, in the same terms for every language.
 *
 * `read-program.ts` fills this in from syntax trees, with one table of node types for each language. `resolve.ts` then
 * finds what each name stands for, and `call-graph.ts` finds which function calls which.
 */
import type { NamedFile } from '../../model/program.js';

export type Dialect = 'python' | 'javascript' | 'java' | 'c' | 'cpp';

export interface Line {
  readonly file: NamedFile;
  /** Counts from 1. */
  readonly line: number;
}

export interface Structure {
  readonly dialect: Dialect;
  readonly scopes: Scope[];
  readonly uses: Use[];
  readonly loops: (Line & { readonly scope: Scope })[];
  /** In C and C++, the headers. */
  readonly imports: Import[];
  /** What is assigned to a member of this name, of any object. */
  readonly fields: Map<string, Expression[]>;
  /** The first line of each piece that the parser could not read. */
  readonly unread: Line[];
}

export interface Import extends Line {
  /** `os.path` gives `os` and `path`. */
  readonly path: readonly string[];
  /** The file of the program that it refers to, if there is one. */
  readonly target?: NamedFile;
}

/** A `module` is a file or a namespace. An `object` is JavaScript's `{ ... }`. */
export interface Scope extends Line {
  readonly kind: 'module' | 'class' | 'object' | 'function' | 'block';
  readonly parent?: Scope;
  readonly bindings: Map<string, Binding[]>;
  /** The classes that it extends. */
  readonly bases: Expression[];
  /** The modules that give it all of their names, such as by `using namespace`. */
  readonly opened: Expression[];
  /** The first name that it was given. */
  name?: string;
  /** Of a function in a language with overloads. */
  signature?: Signature;
}

export interface Signature {
  readonly fewest: number;
  readonly most: number;
  readonly returns?: Expression;
  /** In C++, its first two parameters have different types. So it cannot take the start and the end of a range. */
  readonly refusesRange?: boolean;
}

export interface Binding {
  readonly value: Expression;
  /** The offset in the source from which the name has this value. */
  readonly from: number;
  /** In Java, a method and a variable can have the same name. */
  readonly isMethod?: boolean;
}

/** One place where a name is used: alone, or as a member of `owner`. */
export interface Use extends Line {
  readonly kind: 'use';
  readonly name: string;
  readonly owner?: Expression;
  readonly scope: Scope;
  readonly at: number;
  /** It follows a `return`, or is under a condition that is always false. */
  readonly isDead: boolean;
  /** In Java, whether it must name a method. */
  isMethod?: boolean;
  /** An `inert` use can never lead to a call. It is assigned to, compared or exported, or it names a type. */
  role: 'call' | 'argument' | 'owner' | 'other' | 'inert';
  call?: Call;
}

export interface Call {
  readonly count: number;
  /** For each argument, its text if it is a string literal. */
  readonly texts: readonly (string | undefined)[];
  /** In C++, the arguments begin like `a, a + n` or `v.begin(), v.end()`. */
  readonly hasRange: boolean;
}

export type Expression =
  | Use
  | Value
  /** `wrapped` is the function in `memoize(n => ...)`. */
  | { readonly kind: 'result'; readonly callee: Use; readonly wrapped?: Expression }
  | { readonly kind: 'instance'; readonly type: Expression }
  | { readonly kind: 'element'; readonly of: Expression };

/** `isInstance` tells an object from its class. */
export type Value =
  | { readonly kind: 'defined'; readonly scope: Scope; readonly isInstance?: boolean; readonly isGuess?: boolean }
  | LibraryValue
  | { readonly kind: 'unknown' | 'nothing' };

/** Anything that the program does not define. A guess is a member of an object whose type is not known. */
export interface LibraryValue {
  readonly kind: 'library';
  readonly path: readonly string[];
  readonly isInstance?: boolean;
  readonly isGuess?: boolean;
}

export const UNKNOWN: Value = { kind: 'unknown' };
/** `None` or `null`, which says nothing about the type of a variable. */
export const NOTHING: Value = { kind: 'nothing' };
/** A number, a string, a list or another object of the language itself. */
export const DATA: Value = { kind: 'library', path: [], isInstance: true };

/** The scope itself, and then each scope around it. */
export function scopesAround(scope: Scope): Scope[] {
  const all = [scope];
  for (const { parent } of all) if (parent) all.push(parent);
  return all;
}

/** The function, class or module whose code this scope is part of. */
export function holderOf(scope: Scope): Scope {
  return scope.parent && (scope.kind === 'block' || scope.kind === 'object') ? holderOf(scope.parent) : scope;
}

export function endsWith(path: readonly string[], end: readonly string[]): boolean {
  return end.length <= path.length && end.every((name, at) => name === path[path.length - end.length + at]);
}
