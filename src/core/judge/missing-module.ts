/** Finds what a program needs and this machine lacks: a module, a header, or something that only Windows has. */
import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { isCFamily, readSources } from '../source/search.js';
import { detach } from '../text/detach.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { suggest } from '../text/suggest.js';

type Origin = Extract<Finding, { kind: 'missing-module' }>['origin'];

const MAX_FINDINGS = 3;

/** How each language's tools name a module that they cannot find, while building or while running. */
const HEADER = /fatal error: (?:(.+): No such file or directory|'(.+)' file not found)$/gm;
const NOT_FOUND: Readonly<Record<string, RegExp>> = {
  python: /^ModuleNotFoundError: No module named '([^']+)'$/gm,
  javascript: /^Error: Cannot find (?:module|package) '([^']+)'/gm,
  c: HEADER,
  cpp: HEADER,
  // javac says the same of a misspelt `system.out`, so only an import counts.
  java: /error: package (\S+) does not exist\r?\n\s*import /g,
  haskell: /Could not (?:find|load) module [‘`]([\w.]+)/g,
  prolog: /source_sink `(.+)' does not exist/g,
  rust: /file not found for module `(\w+)`|can't find crate for `(\w+)`/g,
};

/** Libraries that students often use. Any other name may be a library, a file of the student's, or misspelt. */
const LIBRARIES: Readonly<Record<string, RegExp>> = {
  python:
    /^(numpy|pandas|scipy|sympy|matplotlib|seaborn|sklearn|torch|tensorflow|cv2|PIL|requests|pygame|networkx|colorama|termcolor|tabulate|tqdm|unidecode|pytest|_?tkinter|sortedcontainers)(\.|$)/,
  javascript: /^(@.+|prompt-sync|readline-sync|lodash|chalk|axios|express|mathjs|inquirer)(\/|$)/,
  c: /^(cs50\.h|n?curses\.h|gmp\.h|(SDL2?|GL|gsl)\/)/,
  cpp: /^(n?curses\.h|gmpxx\.h|(boost|SDL2?|SFML|GL|Eigen|gtest|atcoder)\/)/,
  java: /^(org\.(junit|apache|json|jetbrains)|com\.(google|fasterxml)|javafx|lombok|edu\.princeton)(\.|$)/,
  haskell: /^(System\.Random|Data\.List\.Split|Data\.Vector|Test\.(QuickCheck|HUnit))/,
};

/** A name near one of these is a slip, such as `studio.h`, or comes from an old textbook, such as `iostream.h`. */
const COMMON_HEADERS = ['stdio.h', 'stdlib.h', 'string.h', 'stdbool.h', 'iostream.h', 'iomanip.h', 'fstream.h'];

const WINDOWS_MODULES =
  /^((conio2?|windows|winsock2?|dos|tchar|crtdbg|stdafx|mmsystem)\.h|msvcrt|winsound|winreg|win32(api|con|com|gui))$/i;
const WINDOWS_FUNCTIONS =
  /^((f|s)?scanf_s|(f|s)?printf_s|gets_s|fopen_s|str(n?cpy|n?cat|tok)_s|_?(getche?|kbhit|[il]toa|strrev|strlwr|strupr|strn?icmp|strcmpi)|clrscr|gotoxy|Sleep|SetConsole(Output)?CP|__int64)$/;
/** A warning does not count: the function may be defined further down. */
const UNKNOWN_NAME =
  /undefined reference to [`‘'](\w+)|error: (?:implicit declaration of function|unknown type name|(?:call to|use of) undeclared \w+) [‘'](\w+)|error: [‘'](\w+)[’'] (?:was not declared|does not name a type)/g;
const WINDOWS_AT_RUN_TIME =
  /^AttributeError: module '(?:os|ctypes)' has no attribute '(startfile|windll)'|^FileNotFoundError: .*: '(cls|pause|cmd)'$|Cannot run program "(cls|cmd)(?:\.exe)?"/gm;

/** `text` is a compiler's log, or the error that ended a run. */
export function findMissing(text: string, program: Program): Finding[] {
  const pattern = NOT_FOUND[program.language.id];
  const modules = pattern ? namesIn(text, pattern).flatMap((name) => missingModule(name, program)) : [];
  // The curses library has its own `getch`.
  const hasCurses = (): boolean => readSources(program).some(({ code }) => code.includes('curses.h'));
  const windows = isCFamily(program)
    ? namesIn(text, UNKNOWN_NAME).filter((name) => WINDOWS_FUNCTIONS.test(name) && !(name === 'getch' && hasCurses()))
    : namesIn(text, WINDOWS_AT_RUN_TIME);
  return [...modules, ...windows.map((name): Finding => ({ kind: 'windows-only', name }))].slice(0, MAX_FINDINGS);
}

/** The shell's complaint about `system("pause")` or the like. The program goes on after it. */
export function findWindowsCommand(stderr: string): Finding[] {
  const complaint = /^(?:\/bin\/)?sh: (?:(?:line )?\d+: )?(pause|cls|color|chcp|title): (?:command )?not found$/gim;
  return namesIn(stderr, complaint)
    .slice(0, 1)
    .map((name) => ({ kind: 'windows-only', name, harmless: true }));
}

export function isKnownLibrary(language: string, name: string): boolean {
  return LIBRARIES[language]?.test(name) ?? false;
}

function namesIn(text: string, pattern: RegExp): string[] {
  const names = Array.from(text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? '');
  return [...new Set(names)].slice(0, 20).map((name) => detach(name.slice(0, 200)));
}

function missingModule(name: string, program: Program): Finding[] {
  if (WINDOWS_MODULES.test(name)) return [{ kind: 'windows-only', name }];
  // A C++ header in a C file is neither a file to hand in nor a library to install.
  if (program.language.id === 'c' && /^(\w+|bits\/stdc\+\+\.h)$/.test(name)) return [];
  const origin = originOf(name, program);
  // Node.js reports the whole path of an ES module, with the temporary folder of this run.
  const isResolved = program.language.id === 'javascript' && /^(\/|\w:\\)/.test(name);
  return [{ kind: 'missing-module', name: isResolved ? baseNameOf(name) : name, ...(origin && { origin }) }];
}

function originOf(name: string, program: Program): Origin {
  const { id } = program.language;
  const isDotted = ['python', 'java', 'haskell'].includes(id);
  const last = isDotted ? name.slice(name.lastIndexOf('.') + 1) : baseNameOf(name);
  const isNamed = (part: string): boolean =>
    [part, ...(isCFamily(program) ? [] : [stemOf(part)])].some((each) => each.toLowerCase() === last.toLowerCase());
  // It was handed in, but in another folder or with other capital letters.
  if (program.files.some(({ path }) => path.split('/').some(isNamed))) return undefined;
  if (isKnownLibrary(id, name)) return 'library';
  const mentions = (text: string): boolean => readSources(program).some((source) => source.text.includes(text));
  const [top = ''] = name.split('.');
  const isOwn = isCFamily(program)
    ? mentions(`"${name}"`) && suggest(name, COMMON_HEADERS) === undefined
    : id === 'javascript'
      ? /^(\.|\/|\w:\\)/.test(name)
      : id === 'rust'
        ? mentions(`mod ${name};`)
        : isDotted && (program.files.some(({ path }) => path.startsWith(`${top}/`)) || mentions(`package ${top}.`));
  return isOwn ? 'own' : undefined;
}

function baseNameOf(name: string): string {
  return fileNameOf(name.replaceAll('\\', '/'));
}
