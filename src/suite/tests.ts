import { resolve } from 'node:path';
import type { TestCase } from '../core/format/cases.js';
import type { SuiteSource } from '../core/format/format.js';
import { field, type Layers, mayHave, quote, type Stated, setting } from '../core/format/stated.js';
import type { TestKind } from '../core/kinds/kind.js';
import { completeLimits, MAX_TESTS } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Limits, Task, TestDraft } from '../core/model/test.js';
import { once } from '../core/once.js';
import { NO_BYTES } from '../core/text/bytes.js';
import { reportUnknownGroup } from './groups.js';
import { readFiles } from './paths.js';
import type { SuiteReader } from './reader.js';
import type { SuiteSettings, TestEntry } from './schema.js';
import { checkKeysOfKind, kindOfEntry } from './select-kind.js';

interface TestContext extends Pick<SuiteDraft, 'defaults' | 'groups'> {
  readonly source: SuiteSource<SuiteSettings>;
  readonly reader: SuiteReader;
  readonly kind: TestKind;
  /** The suite's default task. Undefined when its settings are faulty. */
  readonly task: Task | undefined;
  /** The suite's limits without defaults. If the suite gives no `wall`, it is derived from each test's own `time`. */
  readonly limits: TestEntry['limits'];
}

const FILE_KEYS = ['inputFile', 'outputFile'];

export async function readTests(stated: Stated<readonly TestEntry[]>, context: TestContext): Promise<TestDraft[]> {
  const { source } = context;
  const usualTasks = new Map([[context.kind, Promise.resolve(context.task)]]);
  const tests = new Map<string, TestDraft>();
  const named = stated.value.flatMap((entry) =>
    Object.entries(entry).flatMap(([key, path]) => (FILE_KEYS.includes(key) && typeof path === 'string' ? path : [])),
  );
  context.reader.checkSize(named.map((path) => resolve(stated.folder, path)));
  let position = 0;
  for (const [index, value] of stated.value.entries()) {
    const entry = { ...stated, value, place: stated.place.at(index) };
    const shared = readShared(entry, context);
    const kind = kindOfEntry(entry, context.kind);
    if (entry.place.isFaulty() || !checkKeysOfKind(entry, kind)) continue;
    if (kind.drivers && context.groups.some(({ name, folder }) => name === value.group && folder === 'shared'))
      entry.place
        .at('group')
        .report(`${kind.format.selectedBy?.noun} cannot run in a shared folder`, 'use another group');
    const usual = await once(usualTasks, kind, () => kind.format.readDefault(source));
    const { task, cases, numbered } = await kind.format.readEntry(entry, usual, source);
    if (!task) continue;
    if (position + cases.length > MAX_TESTS) {
      entry.place.reportKey(`this entry takes the suite past the limit of ${MAX_TESTS} tests`);
      break;
    }
    let repeated: string | undefined;
    for (const [n, { fileId, ...content }] of cases.entries()) {
      position++;
      const id =
        value.name === undefined ? (fileId ?? String(position)) : numbered ? `${value.name}-${n + 1}` : value.name;
      if (tests.has(id)) repeated ??= id;
      const positional = (value.name ?? fileId) === undefined;
      tests.set(id, { id, ...(positional && { positional }), ...shared, ...content, task });
    }
    if (repeated === undefined) continue;
    const advice =
      value.name === undefined && 'files' in value
        ? 'list each file once, or give this entry a "name"'
        : 'give this one another "name"';
    entry.place.at('name').report(`two tests have the id ${quote(repeated)}`, advice);
  }
  return [...tests.values()];
}

/** An open test with no input and with the suite's default settings. */
export function defaultTest(id: string, defaults: SuiteDraft['defaults']): TestDraft {
  return { id, hidden: false, weight: 1, args: [], data: [], input: NO_BYTES, outputFiles: [], ...defaults };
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
function readShared(entry: Stated<TestEntry>, context: TestContext): Omit<TestDraft, 'id' | 'task' | keyof TestCase> {
  const { hidden = false, weight = 1, args = [], group, limits } = entry.value;
  const translated = entry.value['hint.pt-BR']?.trim();
  const text = entry.value.hint?.trim() || translated;
  const isUnknown = group !== undefined && !context.groups.some(({ name }) => name === group);
  if (isUnknown && !mayHaveFaultyGroup(context.source.layers, group)) {
    const groups = context.groups.map(({ name }) => name);
    reportUnknownGroup(entry.place.at('group'), group, groups, `declare it: "groups: { ${group}: { scoring: sum } }"`);
  }
  return {
    hidden,
    weight,
    ...(group !== undefined && { group }),
    ...(text && { hint: { text, ...(translated && { 'pt-BR': translated }) } }),
    limits: limits ? toLimits({ ...context.limits, ...limits }) : context.defaults.limits,
    args,
    data: readFiles(context.reader, field(entry, 'data'), 'text'),
  };
}

/** Whether the group may have been declared in a part of the suite that is faulty. */
function mayHaveFaultyGroup(layers: Layers<SuiteSettings>, name: string): boolean {
  return (
    mayHave(layers, 'groups') &&
    (!setting(layers, 'groups') || layers.some(({ place }) => place.at('groups', name).isFaulty()))
  );
}
