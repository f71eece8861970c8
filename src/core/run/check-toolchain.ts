import type { Host } from '../host.js';
import { describeEnding } from '../judge/evaluator.js';
import { LANGUAGES, languageOf } from '../languages/table.js';
import { JudgeError } from '../messages/errors.js';
import { completeLimits } from '../model/limits.js';
import type { Language, NamedFile, Program } from '../model/program.js';
import { once } from '../once.js';
import { toBytes, toText } from '../text/bytes.js';
import { canonicalText } from '../text/canonical.js';
import { build, openBox, planBuild, runRequest, toolchainOf } from './build.js';

/** Each sample program doubles the number that it reads. */
const [SAMPLE_INPUT, SAMPLE_OUTPUT] = ['21\n', '42'];

const checks = new WeakMap<Host, Map<string, Promise<void>>>();

/**
 * Builds and runs a tiny correct program, and throws a judge error if that fails. A compiler with no headers, or a
 * mistyped flag, must not count as a student's mistake. The flags may name files that the suite provides.
 */
export function checkToolchain(host: Host, { language, files }: Pick<Program, 'language' | 'files'>): Promise<void> {
  const provided = files.filter((file) => file.provided);
  const extra = provided.filter((file) => !languageOf(file.path, [language]));
  // A provided source may not link with the tiny program, and the suite's flags may need that source. So when there is
  // one, only the language's default flags are checked.
  const usual = LANGUAGES.find(({ id }) => id === language.id);
  if (usual && extra.length < provided.length) return checkToolchain(host, { language: usual, files: [] });
  const done = once(checks, host, () => new Map());
  return once(done, canonicalText([language, extra]), () => host.slots.share(() => runSample(host, language, extra)));
}

async function runSample(host: Host, language: Language, extra: readonly NamedFile[]): Promise<void> {
  await toolchainOf(host, language);
  // There is no sample for a suite's own language, or for a build such as `make`.
  const entry = `sample${LANGUAGES.find(({ id }) => id === language.id)?.extensions[0] ?? ''}`;
  const namesItsFiles = (language.build ?? language.run).some((word) => word === '{sources}' || word === '{entry}');
  if (!namesItsFiles || !languageOf(entry, [language])) return;
  const files = [...extra, { path: entry, content: host.supportFile(entry) }];
  const plan = await planBuild(host, { name: entry, language, entry, files });
  const box = await openBox(host, plan);
  const even = `even a correct ${language.title} program`;
  try {
    const built = await build(host, plan, box, false);
    if ('log' in built) throw new JudgeError(`${even} does not build here, with these flags:\n${built.log}`);
    const facts = await box.run(runRequest(built.executable, completeLimits()), toBytes(SAMPLE_INPUT));
    if (toText(facts.stdout).trim() !== SAMPLE_OUTPUT)
      throw new JudgeError(`${even} does not run here: it ${describeEnding(facts)}`);
  } finally {
    await box.close();
  }
}
