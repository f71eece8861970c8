import { MAX_TESTS } from '../core/format/bounds.js';
import type { TestCase } from '../core/format/cases.js';
import type { SuiteSource } from '../core/format/format.js';
import { type Layers, mayHave, setting } from '../core/format/layers.js';
import { field, items, quote, type Stated } from '../core/format/stated.js';
import type { TestKind } from '../core/kinds/kind.js';
import { completeLimits } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Limits, Task, TestDraft } from '../core/model/test.js';
import { suggest } from '../core/text/suggest.js';
import { landFiles, namedSources } from './paths.js';
import type { SuiteReader } from './reader.js';
import type { SuiteSettings, TestEntry } from './schema.js';
import { checkKeysOfKind } from './select-kind.js';

interface TestContext extends Pick<SuiteDraft, 'defaults' | 'groups'> {
  readonly source: SuiteSource<SuiteSettings>;
  readonly reader: SuiteReader;
  readonly kind: TestKind;
  /** The suite's default task. Undefined when its settings are faulty. */
  readonly task: Task | undefined;
  /** The suite's limits as stated, so that a test's `time` can still set a `wall` that nobody gave. */
  readonly limits: TestEntry['limits'];
}

export async function readTests(stated: Stated<readonly TestEntry[]>, context: TestContext): Promise<TestDraft[]> {
  const { kind, source } = context;
  const tests = new Map<string, TestDraft>();
  let position = 0;
  for (const [index, value] of stated.value.entries()) {
    const entry = { ...stated, value, place: stated.place.at(index) };
    const shared = readShared(entry, context);
    if (entry.place.isFaulty() || !checkKeysOfKind(entry, kind)) continue;
    const { task, cases, numbered } = await kind.format.readEntry(entry, context.task, source);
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
      tests.set(id, {
        id,
        ...((value.name ?? fileId) === undefined && { positional: true }),
        ...shared,
        ...content,
        task,
      });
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
  const groups = context.groups.map(({ name }) => name);
  if (group !== undefined && !groups.includes(group) && !isGroupInDoubt(context.source.layers, group)) {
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

/** Whether the group may have been declared in a part of the suite that is faulty. */
function isGroupInDoubt(layers: Layers<SuiteSettings>, name: string): boolean {
  return (
    mayHave(layers, 'groups') &&
    (!setting(layers, 'groups') || layers.some(({ place }) => place.at('groups', name).isFaulty()))
  );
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
