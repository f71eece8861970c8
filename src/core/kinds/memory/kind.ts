import type { Locale } from '../../messages/catalogue.js';
import { memoryFaultMessages } from '../../messages/memory-faults.js';
import { ReviewError } from '../../messages/reasons.js';
import { inExercise } from '../../model/exercises.js';
import type { TestScore } from '../../model/results.js';
import { once } from '../../once.js';
import { inPoints } from '../../score/score.js';
import { isCFamily } from '../../source/search.js';
import type { AssessedWork, PartDetail, PartKind } from '../kind.js';
import { memoryFormat } from './format.js';
import { memoryMessages, memoryStateMessages } from './messages.js';
import { type MemoryCheck, type MemoryError, MemoryRunSchema, type MemoryState, MemoryStateSchema } from './model.js';

const MAX_SHOWN_ERRORS = 5;

/** Invalid accesses and leaks in C and C++. `run.ts` finds them while the tests run, and this part only scores them. */
export const memory: PartKind<MemoryCheck> = {
  name: 'memory',
  testFields: { memory: MemoryRunSchema.optional() },
  partFields: { memory: MemoryStateSchema.optional() },
  format: memoryFormat,
  adapt: ({ scope }, program) =>
    isCFamily(program) ? { ...program, language: { ...program.language, memoryCheck: scope } } : program,
  async assess(settings, work) {
    const { id, penalty } = settings;
    const state = decide(settings, work);
    const points = penalty && state === 'errors' ? -inPoints(penalty, work.suite.points) : 0;
    return { id, kind: 'memory', points, maxPoints: 0, memory: state };
  },
  describe({ memory: state = 'unchecked', exercise }, result, locale) {
    const m = memoryMessages[locale];
    const tests = counted(result.tests.filter((test) => exercise === undefined || test.exercise === exercise));
    const notChecked = tests.filter(({ memory }) => memory && memory.state !== 'clean' && !memory.errors).length;
    const hasNote = notChecked > 0 && (state === 'clean' || state === 'unchecked');
    return {
      title: m.title,
      label: `${m.title} (${memoryStateMessages[locale][state]})`,
      status: state === 'clean' ? 'passed' : state === 'errors' ? 'failed' : 'skipped',
      details: state === 'errors' ? describeErrors(tests, locale) : hasNote ? [{ text: m.notChecked(notChecked) }] : [],
      isOpen: state === 'errors' && tests.some(({ hidden, memory }) => !hidden && memory?.state === 'errors'),
    };
  },
};

function decide({ id, penalty }: MemoryCheck, { program, suite, tests, decisions }: AssessedWork): MemoryState {
  if (!isCFamily(program)) return 'other-language';
  if (decisions.waived?.includes(inExercise(suite.exercise?.id, id))) return 'waived';
  const results = counted(tests.map(({ result }) => result));
  const states = results.flatMap(({ memory }) => memory?.state ?? []);
  if (states.includes('errors')) return 'errors';
  // A large test may be too slow for the sanitizers. The small ones then decide.
  const why =
    states.find((state) => state === 'differs' || state === 'not-built') ??
    (states.includes('clean') ? undefined : states.find((state) => state === 'over-limit'));
  // A person must decide only when the answer can change the grade.
  const matters = penalty && results.some(({ credit }) => credit > 0);
  if (why && matters && results.every(({ verdict }) => verdict !== 'judge-error'))
    throw new ReviewError(program.name, { kind: 'unchecked-memory', why });
  return why || states.length === 0 ? 'unchecked' : 'clean';
}

/** A test that is dropped, credited to everyone or skipped costs nothing. */
function counted(tests: readonly TestScore[]): TestScore[] {
  return tests.filter(({ policy, verdict }) => !policy && verdict !== 'skipped');
}

/** In a student's view, hidden tests have no errors. A program could choose the line of one by the hidden input. */
function describeErrors(tests: readonly TestScore[], locale: Locale): PartDetail[] {
  const m = memoryMessages[locale];
  const found = new Map<string, { error: MemoryError; ids: string[] }>();
  for (const { id, memory } of tests) {
    for (const error of memory?.errors ?? [])
      once(found, [error.text, error.place?.file, error.place?.line].join(), () => ({ error, ids: [] })).ids.push(id);
  }
  const details = [...found.values()].map(({ error: { fault, text, place, inSuiteCode }, ids }) => {
    const sentences = [
      m.found(text, ids[0] ?? '', ids.length - 1),
      fault && memoryFaultMessages[locale][fault],
      fault === 'leak' ? place && m.allocatedHere : inSuiteCode && m.inSuiteCode,
    ];
    return { text: sentences.filter(Boolean).join(' '), places: place ? [place] : [] };
  });
  if (details.length === 0) return [{ text: m.onlyHidden }];
  const more = details.length - MAX_SHOWN_ERRORS;
  return [...details.slice(0, MAX_SHOWN_ERRORS), ...(more > 0 ? [{ text: m.more(more) }] : [])];
}
