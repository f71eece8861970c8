import { type Host, MissingToolError } from '../core/host.js';
import { FRAMEWORKS, type Framework, languageWith } from '../core/kinds/unit/frameworks.js';
import { LANGUAGES } from '../core/languages/table.js';
import type { Locale } from '../core/messages/catalogue.js';
import { AvalError, describeError } from '../core/messages/errors.js';
import type { Language } from '../core/model/program.js';
import { toolchainOf, toolchainVersion } from '../core/run/build.js';
import { checkToolchain } from '../core/run/check-toolchain.js';
import { type HostOptions, withHost } from '../node/host.js';
import { openRunner } from '../node/runners/open-runner.js';
import { findTool } from '../node/toolchain.js';
import type { DoctorReport, IsolationHealth, LanguageHealth } from '../report/doctor-report.js';

/** Builds and runs a tiny program in each language, and tries each isolation, to find what works on this machine. */
export async function doctor(options: HostOptions, locale: Locale): Promise<DoctorReport> {
  const say = (error: unknown): string => (error instanceof AvalError ? error.text[locale] : describeError(error));
  const python = await findTool('python3');
  const isolations: IsolationHealth[] = [];
  for (const name of ['sandbox', 'user'] as const) {
    const problem = await openRunner({ isolation: name, python, hide: [] }).then((runner) => runner.close(), say);
    isolations.push({ name, works: !problem, ...(problem && { problem }) });
  }
  const unseen = [...(python?.unseenModules?.() ?? [])];
  const unseenModules = [...new Set(unseen.map(([, folder]) => folder))].map((folder) => ({
    folder,
    modules: unseen.flatMap(([module, place]) => (place === folder ? [module] : [])),
  }));
  // The report itself says whether the sandbox works.
  return withHost({ ...options, onWarning: undefined }, [], async (host) => {
    const { isolation, supervised } = host.runner;
    return {
      format: 1,
      isolation,
      isolations,
      limits: { wall: true, output: true, cpu: supervised, memory: supervised, processes: isolation !== 'none' },
      languages: await Promise.all(LANGUAGES.map((language) => checkLanguage(host, language, say))),
      frameworks: await Promise.all(
        Object.entries(FRAMEWORKS).map(([id, each]) => checkFramework(host, id, each, say)),
      ),
      unseenModules,
    };
  });
}

async function checkLanguage(host: Host, language: Language, say: (error: unknown) => string): Promise<LanguageHealth> {
  const { id, title } = language;
  try {
    await checkToolchain(host, { language, files: [] });
    return { id, title, state: 'works', version: await toolchainVersion(host, language) };
  } catch (error) {
    return { id, title, state: error instanceof MissingToolError ? 'missing' : 'broken', problem: say(error) };
  }
}

async function checkFramework(
  host: Host,
  id: string,
  framework: Framework,
  say: (error: unknown) => string,
): Promise<LanguageHealth> {
  const { title } = framework;
  try {
    // The last tool is the framework's library, or else the language that it comes with.
    const tool = [...(await toolchainOf(host, languageWith(framework))).values()].at(-1);
    return { id, title, state: 'works', version: tool?.version };
  } catch (error) {
    return { id, title, state: 'missing', problem: say(error) };
  }
}
