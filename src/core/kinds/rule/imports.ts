/** The rules about imports. A file of the student's own is never an import that a rule is about. */
import type { Dialect, Import, Line } from '../../source/structure/model.js';
import { IMPORTER } from '../../source/structure/resolve.js';
import { type Answer, answerFor, evaluates } from './answer.js';
import type { Demand } from './model.js';
import type { Study } from './study.js';

/** `<cmath>` is `<math.h>`. */
const C_HEADERS =
  'assert|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|std(arg|bool|def|int|io|lib)|string|time|wchar|wctype';
const CPP_NAME_OF_C_HEADER = new RegExp(`^c(${C_HEADERS})$`);
/** What `<bits/stdc++.h>` includes, without the headers that a first course has no use for. */
const STANDARD_HEADER = new RegExp(
  `^((${C_HEADERS})\\.h|algorithm|any|array|bit|bitset|chrono|complex|deque|filesystem|forward_list|[fs]stream|functional|iomanip|iostream|iterator|limits|list|map|memory|numeric|optional|queue|random|ranges|regex|set|span|stack|stdexcept|string|string_view|thread|tuple|unordered_(map|set)|utility|valarray|variant|vector)$`,
);

export function checkImports(study: Study, { kind, names }: Extract<Demand, { kind: `${string}-imports` }>): Answer {
  const { structure, resolver } = study;
  const { dialect, uses } = structure;
  const isListed = (path: readonly string[]): boolean =>
    names.some((name) => covers(dialect, dialect.startsWith('c') ? [name] : resolver.pathOf(name), path));
  const imports: Import[] = [...structure.imports];
  const members: Import[] = [];
  const possible: Line[] = uses.filter((use) => evaluates(use, ['import', '__import__', 'require', 'java', 'javax']));
  for (const use of dialect.startsWith('c') ? [] : uses) {
    for (const value of resolver.valuesOf(use)) {
      if (value.kind !== 'library' || value.isInstance || value.isGuess) continue;
      const { path } = value;
      if (use.call && dialect !== 'java' && IMPORTER.test(path.at(-1) ?? '')) {
        const [module] = use.call.texts;
        if (module === undefined) possible.push(use);
        else imports.push({ ...use, path: resolver.pathOf(module) });
      }
      // Java can use `java.util.List` with no import. Any language can import `a`, and then use `a.b`.
      const isFullName = dialect === 'java' && use.owner && /^javax?$/.test(path[0] ?? '') && /^[A-Z]/.test(use.name);
      if (isFullName) imports.push({ ...use, path });
      else if (path.length > 1) members.push({ ...use, path });
    }
  }
  if (kind === 'allow-imports') {
    const isBuiltIn = (path: readonly string[]): boolean =>
      dialect === 'java' && path.join('.').startsWith('java.lang');
    return answerFor(
      imports.filter(({ path, target }) => !target && !isBuiltIn(path) && !isListed(path)),
      possible,
    );
  }
  const includesAll = names.some((name) => headersCalled(name, dialect).some((header) => STANDARD_HEADER.test(header)));
  const forbidden = imports.filter(
    ({ path, target }) =>
      (!target || target.provided) && (isListed(path) || (includesAll && path[0] === 'bits/stdc++.h')),
  );
  const isImported = ({ path, file }: Import): boolean =>
    imports.some((each) => each.file === file && each.path[0] === path[0]);
  return answerFor(
    forbidden.length > 0 ? forbidden : members.filter((each) => isListed(each.path) && isImported(each)),
    possible,
  );
}

/** Whether a name in a rule covers an import. `os` covers `os.path`, and in Java `List` covers `java.util.List`. */
function covers(dialect: Dialect, name: readonly string[], path: readonly string[]): boolean {
  if (dialect === 'c' || dialect === 'cpp')
    return headersCalled(name.join(), dialect).includes(plainHeader(path.join()));
  const starts = dialect === 'java' && /^[A-Z]/.test(name[0] ?? '') ? [...path.keys()] : [0];
  return starts.some((start) => name.every((part, at) => part === path[start + at]));
}

/** `math` also means `math.h`. But in C++, `string` and `string.h` are different headers. */
function headersCalled(name: string, dialect: Dialect): string[] {
  return dialect === 'cpp' && name === 'string' ? [name] : [plainHeader(name), `${name}.h`];
}

function plainHeader(name: string): string {
  return name.replace(CPP_NAME_OF_C_HEADER, '$1.h');
}
