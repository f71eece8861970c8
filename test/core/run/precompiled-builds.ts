import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Host } from '../../../src/core/host.js';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import type { Language, Program } from '../../../src/core/model/program.js';
import { build, openBox, planBuild } from '../../../src/core/run/build.js';
import type { Runner } from '../../../src/core/runner.js';
import { toBytes, toText } from '../../../src/core/text/bytes.js';
import { digest } from '../../../src/node/files/fingerprint.js';
import { fixture } from '../../support/judge.js';

/** `precompiled`: only the build with the file ran. `both`: the usual build ran after it. `usual`: it was not tried. */
type Way = 'precompiled' | 'both' | 'usual';

/** Each program of `fixtures/precompiled/cpp`, how it is built, and whether it builds. */
export const CPP_CASES: [name: string, way: Way, builds: boolean][] = [
  ['sorts', 'precompiled', true],
  ['includes-twice', 'precompiled', true],
  ['defines-int-after', 'precompiled', true],
  ['two-sources', 'precompiled', true],
  ['missing-return', 'both', true],
  ['error-in-a-header', 'both', false],
  ['undefined-function', 'both', false],
  ['include-in-a-continued-comment', 'both', false],
  ['defines-int-before', 'usual', false],
  ['debug-mode', 'usual', true],
  ['pragma-before', 'usual', true],
  ['own-header', 'usual', true],
  ['no-include', 'usual', false],
];

/** The word HEADER in a fixture, or in its path, stands for `header`. */
export function programOf(id: 'cpp' | 'java', name: string, header = '', settings: Partial<Language> = {}): Program {
  const folder = fixture(`precompiled/${id}/${name}`);
  const files = readdirSync(folder).map((file) => ({
    path: file.replace('HEADER', header),
    content: toBytes(readFileSync(join(folder, file), 'utf8').replaceAll('HEADER', header)),
  }));
  const usual = LANGUAGES.find((language) => language.id === id);
  if (!usual) throw new Error(`no language ${id}`);
  return { name, language: { ...usual, ...settings }, entry: id === 'cpp' ? 'main.cpp' : 'Main.java', files };
}

/** Builds with and without the host's precompiled files, and expects the same messages and the same bytes. */
export async function compareBuilds(host: Host, program: Program): Promise<{ way: Way; builds: boolean }> {
  const [quick, usual] = await Promise.all([
    observe(host, program),
    observe({ ...host, precompiled: undefined }, program),
  ]);
  expect(quick.result).toEqual(usual.result);
  return { way: quick.way, builds: !('log' in usual.result) };
}

/** What the compiler says that it read, in a build with the precompiled file. `option` makes it say so. */
export async function traceOf(host: Host, program: Program, option: string): Promise<string> {
  return (await observe(host, program, [option])).output;
}

/** The precompiled headers and archives in a cache. */
export function precompiledIn(cache: string): string[] {
  return readdirSync(cache, { recursive: true, encoding: 'utf8' })
    .map((path) => join(cache, path))
    .filter((path) => /\.(gch|jsa)$/.test(path) && statSync(path).isFile());
}

async function observe(given: Host, program: Program, added: string[] = []) {
  const tried = new Set<Way>();
  let output = '';
  const open: Runner['open'] = async (spec) => {
    const box = await given.runner.open(spec);
    if (!spec.files.some(({ path }) => path === program.entry)) return box;
    return {
      ...box,
      async run(request, input) {
        tried.add(request.command.some((word) => word.includes('/precompiled/')) ? 'precompiled' : 'usual');
        const facts = await box.run({ ...request, command: request.command.toSpliced(1, 0, ...added) }, input);
        output += toText(facts.stdout) + toText(facts.stderr);
        return facts;
      },
    };
  };
  const host = { ...given, runner: { ...given.runner, open } };
  const plan = await planBuild(host, program);
  const box = await openBox(host, plan);
  const built = await build(host, plan, box).finally(() => box.close());
  const [only = 'usual'] = tried;
  const way: Way = tried.size > 1 ? 'both' : only;
  // The linker names a temporary file.
  if ('log' in built) return { way, output, result: { log: built.log.replace(/\S+\/cc\w{6}\.o/g, 'OBJECT') } };
  const { warnings, files } = built.executable;
  return { way, output, result: { warnings, files: files.map(({ path, content }) => [path, digest(content)]) } };
}
