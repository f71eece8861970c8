import { readFileSync } from 'node:fs';
import { packagePath } from '../../node/files/package.js';
import { installCommand, type Tool } from '../../node/toolchain.js';
import { expandCommand, toolOf } from '../languages/command.js';
import { nameFilesByClass } from '../languages/java.js';
import { translate } from '../messages/catalogue.js';
import { JudgeError } from '../messages/errors.js';
import { findingMessages } from '../messages/findings.js';
import type { Finding } from '../model/finding.js';
import { type Limits, TOOL_LIMITS } from '../model/limits.js';
import type { Language, NamedFile, Program } from '../model/program.js';
import type { Box, RunRequest } from '../runner.js';
import { decodeStart } from '../text/decode.js';

/** The tools that a language's commands name. */
export type Toolchain = ReadonlyMap<string, Tool>;

/** A program ready to run. */
export interface Executable {
  readonly program: Program;
  readonly toolchain: Toolchain;
  /** The program's files, and what the build made. */
  readonly files: readonly NamedFile[];
}

export type Build = { readonly executable: Executable } | { readonly log: string };

const LOG_BYTES = 6000;

export class MissingToolError extends JudgeError {
  readonly finding: Finding;

  constructor(tool: string) {
    const install = installCommand(tool);
    super(translate(findingMessages, (m) => m['missing-tool']({ kind: 'missing-tool', tool, install })));
    this.finding = { kind: 'missing-tool', tool, install };
  }
}

export async function findToolchain(
  language: Language,
  find: (name: string) => Promise<Tool | undefined>,
): Promise<Toolchain> {
  const names = [language.build, language.run].flatMap((command) => toolOf(command) ?? []);
  const found = names.map(async (name): Promise<[string, Tool]> => {
    const tool = await find(name);
    if (!tool) throw new MissingToolError(name);
    return [name, tool];
  });
  return new Map(await Promise.all(found));
}

/** A program before its build, with its files named as its language needs them. */
export function unbuilt(given: Program, toolchain: Toolchain): Executable {
  const program = given.language.run.includes('{mainClass}') ? nameFilesByClass(given) : given;
  return { program, toolchain, files: [...program.files, ...(program.language.runFiles ?? []).map(supportFile)] };
}

/** Builds a program in a box that was opened on its files, and leaves the box ready to run it. */
export async function build(source: Executable, box: Box, warm: boolean): Promise<Build> {
  const { build: template, syntaxCheckFiles } = source.program.language;
  if (!template) return { executable: source };
  const support = syntaxCheckFiles?.map(supportFile);
  const request = { command: commandOf(template, source, TOOL_LIMITS), limits: TOOL_LIMITS, warm };
  const facts = await box.run(
    support ? { ...request, files: support } : { ...request, collect: 'all' },
    Buffer.alloc(0),
  );
  const { ending } = facts;
  if (ending.kind !== 'exit' || ending.status !== 0) {
    const said = decodeStart(Buffer.concat([facts.stdout.subarray(0, LOG_BYTES), facts.stderr]), LOG_BYTES).trimEnd();
    const why =
      ending.kind === 'limit'
        ? `[${ending.limit} limit of the build]`
        : ending.kind === 'signal'
          ? `[${ending.signal}]`
          : '';
    return { log: [said, why].filter(Boolean).join('\n') };
  }
  if (support) return { executable: source };
  await box.load(facts.files);
  return { executable: { ...source, files: facts.files } };
}

/** The request that runs a program under these limits. */
export function runRequest(executable: Executable, limits: Limits, args: readonly string[] = []): RunRequest {
  const { run, extraMemoryKb = 0 } = executable.program.language;
  return {
    command: [...commandOf(run, executable, limits), ...args],
    limits: { ...limits, memoryKb: limits.memoryKb + extraMemoryKb },
  };
}

export function toolchainPaths(toolchain: Toolchain): string[] {
  return [...new Set([...toolchain.values()].flatMap((tool) => tool.paths))];
}

export function toolchainVersion(toolchain: Toolchain): string {
  return [...new Set([...toolchain.values()].map((tool) => tool.version))].join('; ');
}

function supportFile(name: string): NamedFile {
  return { path: `.aval/${name}`, content: readFileSync(packagePath('src/core/support', name)) };
}

function commandOf(template: readonly string[], { program, toolchain }: Executable, limits: Limits): string[] {
  const [first = '', ...rest] = expandCommand(template, program, limits);
  return [toolchain.get(first)?.path ?? (first.startsWith('./') ? first : `./${first}`), ...rest];
}
