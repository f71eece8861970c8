/** How a program is built and started with the sanitizers, and the proof that they work on a machine. */
import type { Host } from '../../host.js';
import { describeEnding } from '../../judge/evaluator.js';
import { LANGUAGES } from '../../languages/table.js';
import { JudgeError } from '../../messages/errors.js';
import { completeLimits, MB } from '../../model/limits.js';
import type { Language, NamedFile } from '../../model/program.js';
import type { Limits } from '../../model/test.js';
import { once } from '../../once.js';
import { build, type Executable, openBox, planBuild, runRequest } from '../../run/build.js';
import type { Box, Facts, RunRequest } from '../../runner.js';
import { NO_BYTES, toText } from '../../text/bytes.js';
import { fileNameOf, folderOf } from '../../text/path.js';
import { readReport } from './report.js';

/** One run with the sanitizers. */
export interface SanitizedRun {
  readonly ending: Facts['ending'];
  readonly report: string;
}

const FOLDER = '.aval/memory/';
const REPORT = `${FOLDER}report.txt`;
const COMPILERS = ['cc', 'c++', 'gcc', 'g++', 'clang', 'clang++'];
const COMPILER = /(^|-)(g?cc|[cg]\+\+|clang(\+\+)?)(-[\d.]+)?$/;

const OPTIONS = [
  // The program goes on after an error, so that its answer can still be judged.
  'halt_on_error=0',
  'leak_check_at_exit=0',
  'detect_stack_use_after_return=1',
  // These make `malloc` behave as it usually does without the sanitizers.
  'allocator_may_return_null=1',
  'max_malloc_fill_size=4096',
  'malloc_fill_byte=0',
  'quarantine_size_mb=64',
  'detect_odr_violation=0',
  'verify_asan_link_order=0',
  'print_legend=0',
];

const proofs = new WeakMap<Host, Map<string, Promise<void>>>();

/** Runs the usual build through `build.sh`. An empty `optimisation` leaves the suite's own. */
export function withSanitizers(host: Host, plan: Executable, optimisation: string): Executable {
  const { program, toolchain } = plan;
  const [first = '', ...rest] = program.language.build ?? [];
  const path = toolchain.get(first)?.path ?? first;
  const tool = COMPILER.test(fileNameOf(path)) ? fileNameOf(path) : path;
  const file = (name: string, from = name): NamedFile => ({
    path: FOLDER + name,
    content: host.supportFile(`memory/${from}`),
    executable: from.endsWith('.sh'),
    provided: true,
  });
  const added = [
    ...['build.sh', 'report.c', 'names.h'].map((name) => file(name)),
    ...[...new Set([...COMPILERS, ...(tool === path ? [] : [tool])])].map((name) => file(`bin/${name}`, 'compile.sh')),
  ];
  const folders = [...toolchain.values()].map((each) => folderOf(each.path)).join(':') || '/usr/bin';
  const language = { ...program.language, build: [`./${FOLDER}build.sh`, folders, optimisation, tool, ...rest] };
  return {
    ...plan,
    program: { ...program, language, files: [...program.files, ...added] },
    files: [...plan.files, ...added],
  };
}

/** The sanitizers make a program several times slower and larger. Its own limits were applied in its ordinary run. */
export function raisedLimits({ cpuMs, wallMs, memoryKb, outputBytes }: Limits): Limits {
  return {
    cpuMs: 5 * cpuMs + 2000,
    wallMs: 5 * wallMs + 4000,
    memoryKb: 3 * memoryKb + 256 * 1024,
    outputBytes: outputBytes + MB,
  };
}

/** A box whose runs have the sanitizers' options. It passes each report to `onRun`, and hides that file from its user. */
export function reportingBox(box: Box, options: readonly string[], onRun: (run: SanitizedRun) => void): Box {
  const adapt = (request: RunRequest): RunRequest => ({
    ...request,
    env: { ...request.env, ASAN_OPTIONS: [...OPTIONS, ...options].join(':'), AVAL_MEMORY_REPORT: REPORT },
    files: [...(request.files ?? []), { path: REPORT, content: NO_BYTES }],
    collect: request.collect === 'all' ? 'all' : [...(request.collect ?? []), REPORT],
  });
  const take = (facts: Facts): Facts => {
    const report = facts.files.find(({ path }) => path === REPORT)?.content ?? NO_BYTES;
    onRun({ ending: facts.ending, report: toText(report.subarray(0, MB)) });
    return { ...facts, files: facts.files.filter(({ path }) => path !== REPORT) };
  };
  return {
    ...box,
    run: (request, input) => box.run(adapt(request), input).then(take),
    converse(request, listener) {
      const conversation = box.converse(adapt(request), listener);
      return Object.assign(conversation, { facts: conversation.facts.then(take) });
    },
  };
}

/** Throws a judge error unless the sanitizers find the leak in a tiny program, and its line. */
export function proveSanitizers(host: Host, { id }: Language): Promise<void> {
  const language = LANGUAGES.find((usual) => usual.id === id);
  if (!language) throw new Error(`${id} has no sanitizers`);
  const done = once(proofs, host, () => new Map());
  return once(done, id, () => host.slots.share(() => findSampleLeak(host, language)));
}

async function findSampleLeak(host: Host, language: Language): Promise<void> {
  const entry = `leak${language.extensions[0]}`;
  const program = {
    name: entry,
    language,
    entry,
    files: [{ path: entry, content: host.supportFile('memory/leak.c') }],
  };
  const plan = withSanitizers(host, await planBuild(host, program), '-O0');
  const box = await openBox(host, plan);
  const fault = (detail: string): JudgeError =>
    new JudgeError(
      `the memory check cannot run on this machine. It needs Linux, and the compiler's AddressSanitizer. ${detail}`,
    );
  try {
    const built = await build(host, plan, box, false);
    if ('log' in built) throw fault(`A tiny ${language.title} program does not build with it:\n${built.log}`);
    let text = '';
    const reporting = reportingBox(box, ['detect_leaks=1'], ({ report }) => {
      text = report;
    });
    const facts = await reporting.run(runRequest(built.executable, completeLimits()), NO_BYTES);
    const { errors, finished } = readReport(text, program);
    if (!finished || !errors.some(({ fault, place }) => fault === 'leak' && place))
      throw fault(
        `It did not find the leak in a tiny program, which ${describeEnding(facts)}\n${text.slice(0, 600)}`.trim(),
      );
  } finally {
    await box.close();
  }
}
