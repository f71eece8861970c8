/** Makes programs from a seed, in five languages, and disguises them as a student who copies would. They are never run. */

export const EXTENSIONS = ['py', 'c', 'cpp', 'java', 'js'] as const;
export type Extension = (typeof EXTENSIONS)[number];

export interface Disguise {
  readonly rename?: boolean;
  readonly reformat?: boolean;
  readonly reorder?: boolean;
  readonly deadCode?: boolean;
}

export const FULL_DISGUISE: Disguise = { rename: true, reformat: true, reorder: true, deadCode: true };

/** Code is written with `$a` for a variable and `@1` for a function. A statement with a body is an `if` or a loop. */
interface Statement {
  readonly code: string;
  readonly body?: readonly Statement[];
}

const VARIABLES = ['$a', '$b', '$c', '$d'];
const STATEMENTS = 8;

/** A program with one function for each seed, of about 15 lines each. Equal seeds give equal functions. */
export function madeProgram(extension: Extension, seeds: readonly number[], disguise: Disguise = {}): string {
  const isPython = extension === 'py';
  const own = seeds.map((seed) => functionText(extension, `@${seed}`, bodyOf(seed), disguise));
  const unused = disguise.deadCode ? [functionText(extension, '@0', bodyOf(-1 - (seeds[0] ?? 0)), {})] : [];
  const functions = [...unused, ...(disguise.reorder ? own.reverse() : own)].join('\n');
  const calls = seeds.map((seed) => `@${seed}(1, 2)`).join(' + ');
  const main = {
    py: `print(${calls})`,
    c: `int main(void) { printf("%d", ${calls}); }`,
    cpp: `int main() { std::cout << ${calls}; }`,
    java: `public static void main(String[] args) { System.out.println(${calls}); }`,
    js: `console.log(${calls});`,
  }[extension];
  const text = (extension === 'java' ? `class Main {\n${functions}\n${main}\n}\n` : `${functions}\n${main}\n`)
    .replace(/\$(\w)/g, disguise.rename ? 'value_$1$1' : '$1')
    .replace(/@(\d+)/g, disguise.rename ? 'step_$1_x' : 'part$1');
  if (!disguise.reformat) return text;
  return isPython
    ? text.replaceAll('    ', '\t').replaceAll(' = ', '=').replaceAll('\n', '  # checked\n\n')
    : text.replaceAll(' {\n', '\n{ /* checked */\n').replace(/;\n\s*/g, '; ');
}

/** The seeds of a program that shares no function with that of another student. */
export function seedsOf(student: number, functions: number): number[] {
  return Array.from({ length: functions }, (_, at) => 100 * (student + 1) + at);
}

function bodyOf(seed: number): Statement[] {
  let state = seed;
  const pick = <Item>(items: readonly Item[], fallback: Item): Item => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return items[(Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % items.length] ?? fallback;
  };
  const word = (words: string): string => pick(words.split(' '), '');
  const term = (): string => word('$a $b $c $d $a $b $c $d 0 1 2 10');
  const value = (): string =>
    `${term()} ${word('+ - * % +')} ${pick([term(), `(${term()} ${word('+ - *')} ${term()})`], '')}`;
  const change = (): Statement => ({ code: `${pick(VARIABLES, '')} ${word('= = += -=')} ${value()}` });
  const control = (): Statement => ({
    code: `${word('if if while')} (${value()} ${word('< > == != <=')} ${term()})`,
    body: pick([[change()], [change(), change()]], []),
  });
  return Array.from({ length: STATEMENTS }, () => pick([change, change, control], change)());
}

function functionText(extension: Extension, name: string, body: readonly Statement[], { deadCode }: Disguise): string {
  const isPython = extension === 'py';
  const type = { py: '', js: 'let ', c: 'int ', cpp: 'int ', java: 'int ' }[extension];
  const head = {
    py: `def ${name}($a, $b)`,
    js: `function ${name}($a, $b)`,
    c: `int ${name}(int $a, int $b)`,
    cpp: `int ${name}(int $a, int $b)`,
    java: `static int ${name}(int $a, int $b)`,
  }[extension];
  const dead: Statement[] = [
    { code: '$z += $a * 3' },
    { code: `if (${isPython ? 'False' : '1 > 2'})`, body: [{ code: '$a = $b + 7' }] },
    { code: 'if ($z > $b)', body: [{ code: '$z = 0' }] },
  ];
  const statements = [
    { code: `${type}$c = 0` },
    ...(deadCode ? [{ code: `${type}$z = 5` }] : []),
    { code: `${type}$d = 1` },
    ...body.flatMap((statement, at) => (deadCode ? [statement, dead[at % dead.length] ?? statement] : statement)),
    { code: 'return $a + $b + $c + $d' },
  ];
  const linesOf = ({ code, body: inner }: Statement): string[] => {
    if (!inner) return [isPython ? code : `${code};`];
    const lines = inner.flatMap(linesOf).map((line) => `    ${line}`);
    return isPython ? [`${code}:`, ...lines] : [`${code} {`, ...lines, '}'];
  };
  return `${linesOf({ code: head, body: statements }).join('\n')}\n`;
}
