/**
 * The driver for C and C++ includes the student's entry, so the calls see its types and its static functions. It makes
 * the call before `main` starts, so the student may have a `main` or none.
 */

import type { SupportFiles } from '../../../host.js';
import { sourcesOf } from '../../../languages/sources.js';
import { languageOf } from '../../../languages/table.js';
import type { Program } from '../../../model/program.js';
import { hasMain, outlineOf } from '../../../source/outline.js';
import { toBytes, toText } from '../../../text/bytes.js';
import { type Call, type CallLanguage, defines, sourceFile, supportFile } from './language.js';
import { compiling, statementsOf } from './statements.js';

/** A call may use these names, whichever headers the student has included. */
const HEADERS: Readonly<Record<string, RegExp>> = {
  'stdbool.h': /\b(bool|true|false)\b/g,
  'stddef.h': /\b(NULL|size_t)\b/g,
  'limits.h': /\bU?(INT|LONG|LLONG)_(MIN|MAX)\b/g,
  'stdio.h': /\b((sn?|f)?printf|[sf]?scanf|puts|putchar|fopen|fclose)\b/g,
  'stdlib.h': /\b(malloc|calloc|realloc|free|s?rand|atoi|qsort)\b/g,
  'string.h': /\b(strn?(cmp|cpy|cat)|str(len|r?chr|str|dup)|mem(cpy|set|cmp|chr|move))\b/g,
  'math.h': /\b(fabs|NAN|INFINITY)\b/g,
};
const STANDARD_TYPES = /(?<![.>\w])(string\b|cout\b|cin\b|(vector|pair|map|set|unordered_map|unordered_set)(?=\s*<))/g;
const HEADER_OF: Readonly<Record<string, string>> = { cout: 'iostream', cin: 'iostream', pair: 'utility' };

/** In C these are only warnings, and the call would then crash or get a wrong value. */
const WRONG_SIGNATURE = ['implicit-function-declaration', 'int-conversion', 'incompatible-pointer-types'];
/** The suite's flags are meant for the student's code, and must not reject the driver. */
const HARMLESS = ['pedantic', 'unused-variable', 'unused-but-set-variable', 'unused-value', 'shadow', 'sign-compare'];

export const cFamily: CallLanguage = {
  async assemble(support, program, calls) {
    const isCpp = program.language.id === 'cpp';
    const extension = isCpp ? 'cpp' : 'c';
    const driver = sourceFile(`aval-calls.${extension}`, driverText(program, calls));
    const result = supportFile(support, 'call_result.c', `.aval/call_result.${extension}`);
    const headers = ['call_result.h', 'call_macros.h', 'call_values.hpp'].map((name) => supportFile(support, name));
    // The driver is linked last, so the global variables of the other files are set up before the call.
    const others = await otherSources(support, program, calls[0] ? statementsOf(calls[0].text).imports : []);
    const flags = [...program.language.flags, ...(await withoutBuiltIns(support, program))];
    const language = compiling({ ...program.language, flags }, [...others, result.path]);
    const files = [...program.files.filter(({ path }) => path !== driver.path), driver, result, ...headers];
    return { ...program, language, entry: driver.path, files };
  },
  compiled: {
    contextOf: async (_, program, call) => includesOf(program, call).join(),
    errorsOf(log, _, { name, text }) {
      const errors = log.matchAll(
        new RegExp(`^${name}:\\d+:\\d+: (?:fatal )?error: (.*)((?:\\n(?!.*error: ).*)*)`, 'gm'),
      );
      // A function that is declared but not defined is found only by the linker.
      const unlinked = [...log.matchAll(/undefined reference to [`‘'](?:\w+::)*(\w+).*/g)].filter(([, word]) =>
        new RegExp(`\\b${word}\\b`).test(statementsOf(text).code),
      );
      const messages = Array.from(errors, ([, message = '', notes = '']) => {
        const reasons = message.startsWith('no matching') && notes.match(/(candidate expects|no known conversion).*/g);
        return [message, ...new Set(reasons || [])].join('\n  ');
      });
      return [...messages, ...unlinked.map(([message]) => message)];
    },
    alone({ text }, { language }) {
      const { steps, last = '' } = statementsOf(text);
      return sourceFile(`call.${language.id}`, `void call() {\n${steps}${last};\n}\n`);
    },
  },
};

function driverText(program: Program, calls: readonly Call[]): string {
  const isCpp = program.language.id === 'cpp';
  const includes = calls[0] ? includesOf(program, calls[0]) : [];
  const warnings = (level: string, names: readonly string[]): string[] =>
    names.map((name) => `#pragma GCC diagnostic ${level} "-W${name}"`);
  const starts = calls.map(({ name }) => `aval_try("${name}", ${isCpp ? `aval::catching<${name}>` : name});`).join(' ');
  // The student's macros could break a C++ header. In C, a header could hide that the student has not included it.
  const before = isCpp
    ? ['#include ".aval/call_values.hpp"', ...includes.filter((line) => line.includes('<'))]
    : ['#include ".aval/call_result.h"'];
  return [
    ...warnings('ignored', ['unused-function']),
    ...before,
    `#include "${program.entry}"`,
    ...includes.filter((line) => !before.includes(line)),
    '#include ".aval/call_macros.h"',
    ...warnings('ignored', [...HARMLESS, ...(isCpp ? [] : ['declaration-after-statement'])]),
    ...warnings('error', isCpp ? [] : WRONG_SIGNATURE),
    ...calls.map((call) => functionFor(program, call)),
    '#line 1 "aval-calls"',
    isCpp
      ? `static struct AvalStart { AvalStart() { ${starts} } } aval_start;\n`
      : `__attribute__((constructor)) static void aval_start(void) { ${starts} }\n`,
  ].join('\n');
}

/** `#line` makes the compiler report each error under the name of its call, without quoting the call. */
function functionFor(program: Program, { name, text }: Call): string {
  const { steps, last, code } = statementsOf(text);
  const usings = standardTypesIn(program, code).map((type) => `using std::${type}; `);
  const result = last === undefined ? 'aval_word("null");' : `{ AVAL_RESULT(${last}); }`;
  const flush = program.language.id === 'cpp' ? 'AvalFlush aval_flush; ' : '';
  return `#line 1 "${name}"\nstatic void ${name}(void) { ${flush}${usings.join('')}${steps}\n${result} }`;
}

function includesOf(program: Program, { text }: Call): string[] {
  const { imports, code } = statementsOf(text);
  const isLacking = (name: string): boolean =>
    !defines(program, `\\b${name}\\s*\\([^(){};]*\\)\\s*\\{|\\b(define|typedef)\\b.*\\b${name}\\b`);
  const usual = Object.entries(HEADERS).filter(([, names]) => code.match(names)?.some(isLacking));
  const types = (program.language.id === 'cpp' && code.match(STANDARD_TYPES)) || [];
  const names = [...usual.map(([header]) => header), ...types.map((type) => HEADER_OF[type] ?? type)];
  const needed = names.filter(
    (name) => !(program.language.id === 'cpp' && /^(stdbool\.h|stddef\.h|string|vector)$/.test(name)),
  );
  return [...new Set([...needed.map((name) => `#include <${name}>`), ...imports])].sort();
}

/** The types of `std` that a call names. A type of the student's own with the same name comes first. */
function standardTypesIn(program: Program, code: string): string[] {
  const types = new Set(program.language.id === 'cpp' ? code.match(STANDARD_TYPES) : []);
  return [...types].filter((type) => !defines(program, `\\b(class|struct)\\s+${type}\\b`));
}

/** The compiler would work out `strlen("abc")` itself, even when `strlen` is the function that the student has written. */
async function withoutBuiltIns(support: SupportFiles, { files, language }: Program): Promise<string[]> {
  const sources = files.filter(({ path }) => languageOf(path, [language]));
  const outlines = await Promise.all(sources.map((file) => outlineOf(support, file)));
  const names = new Set(outlines.flatMap(({ definitions }) => definitions.map(({ name }) => name)));
  return [...names].filter((name) => /^[a-z][a-z\d]{2,9}$/.test(name)).map((name) => `-fno-builtin-${name}`);
}

/** The files that the entry and the call's `includes` need. Another file that has a `main` is a program of its own. */
async function otherSources(support: SupportFiles, program: Program, includes: readonly string[]): Promise<string[]> {
  const files = program.files.map((file) =>
    file.path === program.entry && includes.length > 0
      ? { ...file, content: toBytes([toText(file.content), ...includes, ''].join('\n')) }
      : file,
  );
  const paths: string[] = [];
  for (const file of await sourcesOf(support, { ...program, files })) {
    const isProgram = async () => hasMain((await outlineOf(support, file)).unconditionalCode, program.language);
    if (file.path !== program.entry && !(await isProgram())) paths.push(file.path);
  }
  return paths;
}
