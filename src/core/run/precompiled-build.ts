/**
 * Tries a build with a precompiled file, in a box of its own. That build counts only if it succeeds with no warning
 * that aval would show. In every other case the caller builds as usual, so each message that a student reads, and each
 * compile error, comes from the usual command.
 */
import type { Host, PrecompiledFiles } from '../host.js';
import { seriousWarnings } from '../judge/build-log.js';
import type { CommandContext } from '../languages/command.js';
import { type Recipe, recipeFor } from '../languages/precompiled.js';
import { JudgeError } from '../messages/errors.js';
import { BUILD_LIMITS } from '../model/limits.js';
import { type BoxSpec, endedWell, type Facts, type RunRequest } from '../runner.js';
import { NO_BYTES } from '../text/bytes.js';
import { decode } from '../text/decode.js';

/** `spec` and `request` are those of the usual build. Returns undefined if that build must be run. */
export async function buildWithPrecompiled(
  host: Host,
  plan: CommandContext,
  spec: BoxSpec,
  request: RunRequest,
): Promise<Facts | undefined> {
  const recipe = host.precompiled && recipeFor(host, plan, request.command);
  const folder = recipe && (await host.precompiled?.folderOf(filesOf(host, plan, spec, recipe)));
  if (!recipe || !folder) return undefined;
  const facts = await runOnce(
    host,
    { ...spec, toolchainPaths: [...spec.toolchainPaths, folder] },
    { ...request, command: request.command.toSpliced(1, 0, ...recipe.options(folder)) },
  ).catch(() => undefined);
  if (!facts || !endedWell(facts) || isNearLimits(facts, request)) return undefined;
  return seriousWarnings(decode(facts.stderr), plan.program) ? undefined : facts;
}

/** The usual build needs more time and memory, and might exceed a limit that this one did not. */
function isNearLimits({ usage }: Facts, { limits }: RunRequest): boolean {
  return (usage.cpuMs ?? usage.wallMs ?? 0) > limits.cpuMs / 2 || (usage.memoryKb ?? 0) > limits.memoryKb / 2;
}

function filesOf(host: Host, plan: CommandContext, { toolchainPaths }: BoxSpec, recipe: Recipe): PrecompiledFiles {
  const { paysAfter, sources, make, describe, output, name, beside } = recipe;
  const run = async (command: readonly string[]): Promise<Facts> => {
    const request: RunRequest = { command, limits: BUILD_LIMITS, collect: 'all' };
    const facts = await runOnce(host, { files: sources, toolchainPaths }, request);
    if (!endedWell(facts)) throw new JudgeError(`${command.join(' ')} failed`);
    return facts;
  };
  const versions = [...plan.toolchain.values()].map(({ version }) => version);
  return {
    key: { versions, make, sources, platform: host.platform, isolation: host.runner.isolation },
    paysAfter,
    describe: async () => (await run(describe)).stdout,
    async make() {
      const made = (await run(make)).files.find(({ path }) => path === output);
      if (!made) throw new JudgeError(`${make.join(' ')} did not make ${output}`);
      return [{ path: name, content: made.content }, ...beside];
    },
  };
}

async function runOnce(host: Host, spec: BoxSpec, request: RunRequest): Promise<Facts> {
  const box = await host.runner.open(spec);
  return box.run(request, NO_BYTES).finally(() => box.close());
}
