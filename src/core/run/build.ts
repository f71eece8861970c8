import type { Host, Tool } from '../host.js';
import { seriousWarnings } from '../judge/build-log.js';
import { type CommandContext, expandCommand, toolsOf } from '../languages/command.js';
import { mainClassOf, nameFilesByClass } from '../languages/java.js';
import { binaryAfterBuild, buildsWholeFolder, missingFolderIn, remakesFolder } from '../languages/make.js';
import { withProvidedLibraries } from '../languages/provided-libraries.js';
import { sourcesOf } from '../languages/sources.js';
import { BUILD_LIMITS } from '../model/limits.js';
import type { Language, NamedFile, Program } from '../model/program.js';
import type { Limits } from '../model/test.js';
import { type Box, type BoxSpec, endedWell, type Facts, type RunRequest } from '../runner.js';
import { NO_BYTES } from '../text/bytes.js';
import { decode, decodeStart } from '../text/decode.js';
import { buildFault, watchedBox } from './machine-faults.js';
import { buildWithPrecompiled } from './precompiled-build.js';

/** The tools that a language's commands name. */
export type Toolchain = ReadonlyMap<string, Tool>;

/** A program with all that is needed to build or run it on this host. */
export interface Executable extends CommandContext {
  readonly toolchain: Toolchain;
  /** The program's files. After the build, also the files that the build made. */
  readonly files: readonly NamedFile[];
  /** What the compiler warned about, after a build that succeeded. */
  readonly warnings?: string;
}

/** `log` is the compiler's output when the build fails. */
export type Build = { readonly executable: Executable } | { readonly log: string };

/** One way to build a program. `words` is the command with its placeholders, and `files` are added to the folder. */
interface BuildTry {
  readonly plan: Executable;
  readonly words: readonly string[];
  readonly files: readonly NamedFile[];
}

const MAX_BUILDS = 4;
const LOG_BYTES = 6000;

/** It is loaded before every program that Node.js runs, also in a suite's own language. */
const NODE_PRELOAD = 'blocking-output.cjs';

export async function toolchainOf(host: Host, language: Language): Promise<Toolchain> {
  return new Map(await Promise.all(toolsOf(language).map(async (name) => [name, await host.findTool(name)] as const)));
}

export async function toolchainVersion(host: Host, language: Language): Promise<string> {
  const tools = [...(await toolchainOf(host, language)).values()];
  return [...new Set(tools.map((tool) => tool.version))].join('; ');
}

/** Finds a program's tools and reads its source as far as its commands need. It runs nothing. */
export async function planBuild(host: Host, given: Program): Promise<Executable> {
  const { build = [], run, runFiles = [] } = given.language;
  const uses = (placeholder: string): boolean => [...build, ...run].some((word) => word.includes(placeholder));
  const toolchain = await toolchainOf(host, given.language);
  const named = run.includes('{mainClass}') ? await nameFilesByClass(host, given) : given;
  const program = withProvidedLibraries(named, host.platform);
  return {
    program,
    toolchain,
    files: [...program.files, ...supportFiles(host, run[0] === 'node' ? [...runFiles, NODE_PRELOAD] : runFiles)],
    sources: uses('{sources}') ? (await sourcesOf(host, program)).map(({ path }) => path) : [],
    mainClass: uses('{mainClass}') ? await mainClassOf(host, program) : '',
    binary: host.platform.startsWith('win32') ? 'program.exe' : 'program.bin',
  };
}

export function openBox({ runner }: Host, executable: Executable): Promise<Box> {
  return runner.open(boxSpecOf(executable));
}

function boxSpecOf({ files, toolchain }: Executable): BoxSpec {
  return { files, toolchainPaths: [...new Set([...toolchain.values()].flatMap((tool) => tool.paths))] };
}

/** Builds a program in a box that was opened on its files, and leaves the box ready to run it. */
export async function build(host: Host, first: Executable, box: Box, warm = host.warm): Promise<Build> {
  const { build: template, syntaxCheckFiles } = first.program.language;
  if (!template) return { executable: first };
  const requestOf = ({ plan, words, files }: BuildTry): RunRequest => ({
    command: commandOf(words, plan, BUILD_LIMITS),
    limits: BUILD_LIMITS,
    warm,
    files,
    ...(!syntaxCheckFiles && { collect: 'all' }),
  });
  const runBuild = (each: BuildTry): Promise<Facts> =>
    watchedBox(box, (facts) => buildFault(facts, each.plan.program)).run(requestOf(each), NO_BYTES);
  let tried: BuildTry = { plan: first, words: template, files: supportFiles(host, syntaxCheckFiles ?? []) };
  let facts = (await buildWithPrecompiled(host, first, boxSpecOf(first), requestOf(tried))) ?? (await runBuild(tried));
  let log = '';
  for (let tries = 1; !endedWell(facts); tries++) {
    // Without a file that it did need, a program fails to link. The error in that file is the one to show.
    if (tried.plan === first) log = logOf(facts);
    const next = tries < MAX_BUILDS && facts.ending.kind === 'exit' && (await nextTry(host, tried, log));
    if (!next) return { log };
    tried = next;
    facts = await runBuild(tried);
  }
  const { plan } = tried;
  if (syntaxCheckFiles) return { executable: plan };
  await box.load(facts.files);
  return {
    executable: { ...withBuiltFiles(plan, facts.files), warnings: seriousWarnings(decode(facts.stderr), plan.program) },
  };
}

/** Another way to build, when the failure may have come from the way in which aval tried. */
async function nextTry(host: Host, tried: BuildTry, log: string): Promise<BuildTry | undefined> {
  const { plan, words, files } = tried;
  if (buildsWholeFolder(plan.program.language)) {
    const folder = missingFolderIn(log);
    if (folder) return { ...tried, files: [...files, { path: `${folder}.keep`, content: NO_BYTES }] };
    return remakesFolder(log) && words.includes('-B')
      ? { ...tried, words: words.filter((word) => word !== '-B') }
      : undefined;
  }
  const certain = plan.sources.length > 1 ? await sourcesOf(host, plan.program, true) : [];
  const sources = certain.map(({ path }) => path);
  return sources.length > 0 && sources.length < plan.sources.length
    ? { ...tried, plan: { ...plan, sources } }
    : undefined;
}

export function withBuiltFiles(plan: Executable, files: readonly NamedFile[]): Executable {
  return { ...plan, files, binary: binaryAfterBuild(plan.program, plan.binary, files) };
}

/** The request that runs a program under these limits. */
export function runRequest(executable: Executable, limits: Limits, args: readonly string[] = []): RunRequest {
  const { run, extraMemoryKb = 0 } = executable.program.language;
  // A tool that starts the program, such as valgrind, would look for a bare name on PATH.
  const words = run.map((word) => (word === '{binary}' ? './{binary}' : word));
  const template = run[0] === 'node' ? words.toSpliced(1, 0, '--require', `./.aval/${NODE_PRELOAD}`) : words;
  return {
    command: [...commandOf(template, executable, limits), ...args],
    limits: { ...limits, memoryKb: limits.memoryKb + extraMemoryKb },
  };
}

function logOf({ ending, stdout, stderr }: Facts): string {
  const output = Uint8Array.from([stdout, stderr].flatMap((stream) => [...stream.subarray(0, LOG_BYTES + 1)]));
  const why =
    ending.kind === 'limit' ? `[${ending.limit} limit of the build]` : ending.kind === 'signal' && `[${ending.signal}]`;
  return [decodeStart(output, LOG_BYTES).trimEnd(), why].filter(Boolean).join('\n');
}

function supportFiles(host: Host, names: readonly string[]): NamedFile[] {
  return names.map((name) => ({ path: `.aval/${name}`, content: host.supportFile(name) }));
}

function commandOf(template: readonly string[], executable: Executable, limits: Limits): string[] {
  const [first = '', ...rest] = expandCommand(template, executable, limits);
  return [executable.toolchain.get(first)?.path ?? (first.startsWith('./') ? first : `./${first}`), ...rest];
}
