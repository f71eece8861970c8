import { readSecrets } from '../core/kinds/mastermind/format.js';
import { completeLimits, type Limits } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import type { Comparison, PlainTaskDraft, SuiteDraft, TaskDraft, TestDraft } from '../core/model/suite.js';
import { suggest } from '../core/text/suggest.js';
import { quote } from '../node/yaml/problems.js';
import { MAX_TESTS } from './bounds.js';
import { type ReadTool, readComparison } from './compare.js';
import type { SuiteReader } from './reader.js';
import type { TestEntry } from './schema.js';
import { field, items, landFiles, type Stated, workingName } from './stated.js';
import { readCases, readFile } from './test-cases.js';
import { checkEntry, type SuiteTraits } from './test-rules.js';

export interface TestContext extends SuiteTraits, Pick<SuiteDraft, 'defaults' | 'game' | 'interactor' | 'groups'> {
  readonly reader: SuiteReader;
  readonly readTool: ReadTool;
  /** As stated, so that a test's `time` can still set a `wall` that nobody gave. */
  readonly limits: TestEntry['limits'];
  readonly isGroupInDoubt: (name: string) => boolean;
}

interface NamedTask {
  readonly fileId?: string;
  readonly task: TaskDraft;
}

export function readTests(stated: Stated<readonly TestEntry[]>, context: TestContext): TestDraft[] {
  const tests = new Map<string, TestDraft>();
  let position = 0;
  for (const [index, value] of stated.value.entries()) {
    const entry = { ...stated, value, place: stated.place.at(index) };
    const shared = readShared(entry, context);
    const tasks = checkEntry(entry, context) ? readTasks(entry, context) : [];
    if (position + tasks.length > MAX_TESTS) {
      entry.place.reportKey(`this entry takes the suite past the limit of ${MAX_TESTS} tests`);
      break;
    }
    const isOfMany = [value.files, value.generate, value.secrets].some((source) => source !== undefined);
    let repeated: string | undefined;
    for (const [n, { fileId, task }] of tasks.entries()) {
      position++;
      const id =
        value.name === undefined ? (fileId ?? String(position)) : isOfMany ? `${value.name}-${n + 1}` : value.name;
      if (tests.has(id)) repeated ??= id;
      tests.set(id, { id, ...((value.name ?? fileId) === undefined && { positional: true }), ...shared, task });
    }
    if (repeated === undefined) continue;
    const advice =
      value.name === undefined && value.files
        ? 'list each file once, or give this entry a "name"'
        : 'give this one another "name"';
    entry.place.at('name').report(`two tests have the id ${quote(repeated)}`, advice);
  }
  return [...tests.values()];
}

export function toLimits({ time, wall, memory, output }: TestEntry['limits'] = {}): Limits {
  return completeLimits({
    cpuMs: time,
    wallMs: wall,
    memoryKb: memory && Math.ceil(memory / 1024),
    outputBytes: output,
  });
}

/** What all the tests of an entry have in common. */
function readShared(entry: Stated<TestEntry>, context: TestContext): Omit<TestDraft, 'id' | 'task'> {
  const { hidden = false, weight = 1, args = [], group, limits } = entry.value;
  const translated = entry.value['hint.pt-BR']?.trim();
  const text = entry.value.hint?.trim() || translated;
  const groups = context.groups.map(({ name }) => name);
  if (group !== undefined && !groups.includes(group) && !context.isGroupInDoubt(group)) {
    const near = suggest(group, groups);
    const advice = near ? `did you mean "${near}"?` : `declare it: "groups: { ${group}: { scoring: sum } }"`;
    entry.place.at('group').report(`unknown group ${quote(group)}`, advice);
  }
  return {
    hidden,
    weight,
    ...(group !== undefined && { group }),
    ...(text && { hint: { text, ...(translated && { 'pt-BR': translated }) } }),
    limits: limits ? toLimits({ ...context.limits, ...limits }) : context.defaults.limits,
    args,
    data: readData(entry, context.reader),
  };
}

function readTasks(entry: Stated<TestEntry>, context: TestContext): NamedTask[] {
  const { reader, kind, game, interactor, defaults } = context;
  if (kind === 'game') return game ? readSecrets(entry, game).map((secret) => ({ task: { kind, game, secret } })) : [];
  const stated = field(entry, 'compare');
  const own = stated && readComparison(stated, context.readTool);
  const compare = own ?? defaults.compare;
  const nothing = Buffer.alloc(0);
  if (kind === 'interactive') {
    if (own && own.mode !== 'checker') stated.place.reportKey('with an interactor, "compare" can only name a checker');
    const cases = readCases(reader, entry, { exact: false, fallback: 'evaluator' });
    if (!interactor) return [];
    const checker = compare.mode === 'checker' && { checker: compare.checker };
    return cases.map(({ fileId, input, expected = nothing }) => ({
      fileId,
      task: { kind, interactor: { ...interactor, ...entry.value.interactor }, input, answer: expected, ...checker },
    }));
  }
  const fallback = context.hasReference ? 'reference' : compare.mode === 'checker' ? 'evaluator' : 'none';
  const outputFiles = readOutputFiles(entry, compare, context);
  const view = entry.value.view ?? defaults.view;
  return readCases(reader, entry, { exact: compare.mode === 'exact', fallback }).map(({ fileId, input, ...rest }) => {
    const expected = rest.expected ?? (fallback === 'reference' ? undefined : nothing);
    return { fileId, task: { kind, input, ...(expected && { expected }), outputFiles, compare, view } };
  });
}

function readData(entry: Stated<TestEntry>, reader: SuiteReader): NamedFile[] {
  const data = field(entry, 'data');
  if (!data) return [];
  const { value } = data;
  const landings =
    typeof value === 'string' || Array.isArray(value)
      ? items({ ...data, value }).map((source) => ({ source }))
      : namedSources({ ...data, value });
  return landFiles(reader, landings, 'text');
}

function readOutputFiles(
  entry: Stated<TestEntry>,
  compare: Comparison,
  context: TestContext,
): PlainTaskDraft['outputFiles'] {
  const stated = field(entry, 'outputFiles');
  if (!stated) return [];
  const { value, place } = stated;
  if (typeof value !== 'string' && !Array.isArray(value)) {
    return namedSources({ ...stated, value }).map(({ name, source }) => ({
      path: name,
      content: readFile(context.reader, source, compare.mode === 'exact'),
    }));
  }
  if (!context.hasReference && value.length > 0) {
    const advice = 'map each name to its expected file, or name a "reference"';
    place.reportKey('these files have no expected content, and the suite has no reference', advice);
  }
  const names = items({ ...stated, value }).flatMap((name) => workingName(name.value, name.place) ?? []);
  return [...new Set(names)].map((path) => ({ path }));
}

function namedSources(map: Stated<Readonly<Record<string, string>>>): { name: string; source: Stated<string> }[] {
  return Object.entries(map.value).flatMap(([key, value]) => {
    const place = map.place.at(key);
    const name = workingName(key, place);
    return name === undefined ? [] : [{ name, source: { ...map, value, place } }];
  });
}
