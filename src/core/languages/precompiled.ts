/**
 * Says which builds can use a precompiled file, and how that file is made: a header for g++, or an archive of javac's
 * own classes. Neither is made from a student's file. A command with an option that is not known here uses neither.
 *
 * Java programs get no archive when they run. It would change the identity hash codes, and so the order in which a
 * program prints a `HashSet` of enums.
 */
import type { SupportFiles } from '../host.js';
import type { NamedFile } from '../model/program.js';
import { toBytes, toText } from '../text/bytes.js';
import type { CommandContext } from './command.js';

export interface Recipe {
  /** Making the file takes about as long as it saves in this many builds. */
  readonly paysAfter: number;
  /** The files that `make` and `describe` work on. */
  readonly sources: readonly NamedFile[];
  readonly make: readonly string[];
  /** A quick command whose output changes whenever the file must be made again. */
  readonly describe: readonly string[];
  /** The file that `make` writes. */
  readonly output: string;
  /** Its path in the folder that builds get, and the other files of that folder. */
  readonly name: string;
  readonly beside: readonly NamedFile[];
  /** The options that make a build use that folder. */
  options(folder: string): string[];
}

const HEADERS = ['bits/stdc++.h', 'iostream'];

/** These options name no file, and do not change where headers are found. */
const GCC_OPTION =
  /^-(O\w*|std=[\w+]+|W[\w=+-]+|w|g\d?|pedantic(-errors)?|pthread|static|pipe|[DU]\w+(=\w*)?|fno-[\w-]+|fsanitize=[\w,-]+|fwrapv)$/;
const JVM_OPTION = /^-J-(XX:[+-]Use(SerialGC|PerfData)|XX:TieredStopAtLevel=\d|X(mx|ms|ss)\w+|Duser\.\w+=\w*)$/;

/** An `#include` that has only white space and comments before it. */
const FIRST_INCLUDE = /^(?:\s|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]/;
const START_BYTES = 8192;

/** The first version that has `-XX:ArchiveClassesAtExit`. */
const FIRST_JDK = 13;

/** `command` is the build's command, with its placeholders filled in. */
export function recipeFor(support: SupportFiles, plan: CommandContext, command: readonly string[]): Recipe | undefined {
  const tool = plan.program.language.build?.[0] ?? '';
  const version = plan.toolchain.get(tool)?.version ?? '';
  // clang does not look for a precompiled header when it meets an `#include`.
  if (tool === 'g++' && !version.includes('clang')) return headerRecipe(plan, command);
  if (tool === 'javac' && Number(/\d+/.exec(version)?.[0]) >= FIRST_JDK) return archiveRecipe(support, command);
  return undefined;
}

/** The header that a source includes before it does anything else. */
export function firstInclude(source: Uint8Array): string | undefined {
  return FIRST_INCLUDE.exec(toText(source.subarray(0, START_BYTES)))?.[1];
}

/** Nothing is added to the program: g++ reads `NAME.gch` only at an `#include` of NAME, in place of that header. */
function headerRecipe(plan: CommandContext, [compiler = '', ...words]: readonly string[]): Recipe | undefined {
  const { program, sources, binary } = plan;
  const isForLinker = (word: string): boolean => word === '-o' || word === binary || /^-l[\w+]+$/.test(word);
  const flags = words.filter((word) => !sources.includes(word) && !isForLinker(word));
  const firsts = program.files.filter(({ path }) => sources.includes(path)).map(({ content }) => firstInclude(content));
  const header = HEADERS.find((name) => firsts.length > 0 && firsts.every((first) => first === name));
  if (!header || !flags.every((flag) => GCC_OPTION.test(flag))) return undefined;
  if (program.files.some(({ path }) => path.includes(header))) return undefined;
  const compile = [compiler, ...flags, '-x', 'c++-header', 'first.h'];
  return {
    paysAfter: 3,
    sources: [{ path: 'first.h', content: toBytes(`#include <${header}>\n`) }],
    make: [...compile, '-o', 'first.h.gch'],
    describe: [...compile, '-E', '-dD'],
    output: 'first.h.gch',
    name: `${header}.gch`,
    // At a second `#include` of the header, g++ looks for its text in the folder of the precompiled one.
    beside: [{ path: header, content: toBytes(`#include_next <${header}>\n`) }],
    options: (folder) => ['-isystem', folder],
  };
}

function archiveRecipe(support: SupportFiles, [javac = '', ...words]: readonly string[]): Recipe | undefined {
  const jvm = words.filter((word) => word.startsWith('-J'));
  if (!jvm.every((option) => JVM_OPTION.test(option))) return undefined;
  const [sample, archive] = ['JavacSample.java', 'javac.jsa'];
  return {
    paysAfter: 6,
    sources: [{ path: sample, content: support.supportFile(sample) }],
    make: [javac, ...jvm, `-J-XX:ArchiveClassesAtExit=${archive}`, '-encoding', 'UTF-8', '-d', '.', sample],
    describe: [javac, '-J-Xinternalversion'],
    output: archive,
    name: archive,
    beside: [],
    options: (folder) => [`-J-XX:SharedArchiveFile=${folder}/${archive}`],
  };
}
