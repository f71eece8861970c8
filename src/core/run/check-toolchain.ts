import { fingerprint } from '../../node/files/fingerprint.js';
import type { Session } from '../../node/host.js';
import { describeEnding } from '../judge/evaluator.js';
import { SAMPLE_INPUT, SAMPLE_OUTPUT, sampleProgram } from '../languages/sample.js';
import { LANGUAGES, languageOf } from '../languages/table.js';
import { JudgeError } from '../messages/errors.js';
import { completeLimits } from '../model/limits.js';
import type { Language, NamedFile } from '../model/program.js';
import { once } from '../once.js';
import { build, runRequest, unbuilt } from './build.js';

const proofs = new WeakMap<Session, Map<string, Promise<void>>>();

/**
 * Builds and runs a tiny program that is known to be right, and throws if that fails. A compiler with no headers, or
 * a mistyped flag, must not be taken for a student's mistake. The flags may name files that the suite provides.
 */
export function proveLanguage(
  session: Session,
  language: Language,
  provided: readonly NamedFile[] = [],
): Promise<void> {
  const support = provided.filter((file) => !languageOf(file.path, [language]));
  // Flags may need a provided source, which the tiny program cannot be linked with. Then only the toolchain is proved.
  const usual = LANGUAGES.find(({ id }) => id === language.id);
  if (usual && support.length < provided.length) return proveLanguage(session, usual);
  return once(
    once(proofs, session, () => new Map()),
    fingerprint([language, support]),
    () => session.slots.share(() => prove(session, language, support)),
  );
}

async function prove(session: Session, language: Language, support: readonly NamedFile[]): Promise<void> {
  const toolchain = await session.toolchain(language);
  const sample = sampleProgram(language);
  if (!sample) return;
  const source = unbuilt({ ...sample, files: [...support, ...sample.files] }, toolchain);
  const box = await session.openBox(source);
  try {
    const built = await build(source, box, false);
    if ('log' in built)
      throw new JudgeError(
        `even a correct ${language.title} program does not build here, with these flags:\n${built.log}`,
      );
    const facts = await box.run(runRequest(built.executable, completeLimits()), Buffer.from(SAMPLE_INPUT));
    if (facts.stdout.toString().trim() === SAMPLE_OUTPUT) return;
    throw new JudgeError(`even a correct ${language.title} program does not run here: it ${describeEnding(facts)}`);
  } finally {
    await box.close();
  }
}
