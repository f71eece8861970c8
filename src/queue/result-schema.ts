/** What a coordinator accepts as the result of a job. */
import * as z from 'zod';
import type { Finding } from '../core/model/finding.js';
import type { Evidence, Outcome } from '../core/model/outcome.js';
import { VERDICTS } from '../core/model/verdict.js';
import { mirror } from './mirror.js';

const text = z.string();
const number = z.number();
const flag = z.boolean();

const violation = z.enum([
  'malformed-guess',
  'early-exit',
  'false-claim',
  'output-after-end',
  'guess-limit',
  'stalled',
  'missing-ending',
  'missed-contradiction',
]);

function found<const Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape, z.core.$strict> {
  return z.strictObject({ kind: z.literal(kind), ...shape });
}

const finding = mirror<Finding>()(
  z.discriminatedUnion('kind', [
    found('no-output', {}),
    found('only-form', {
      aspects: z.array(z.enum(['spaces', 'line-breaks', 'case', 'accents', 'separators', 'invisible'])),
    }),
    found('number-format', { expected: text, actual: text }),
    found('prompt', { text, alone: z.boolean() }),
    found('stray-lines', { count: number, line: number, text }),
    found('extra-lines', { count: number }),
    found('missing-lines', { count: number }),
    found('line-order', {}),
    found('transposed', {}),
    found('missing-file', { path: text }),
    found('build-failed', { log: text }),
    found('exception', {
      name: text,
      message: text,
      place: z.strictObject({ file: text, line: number, code: text }).optional(),
    }),
    found('input-exhausted', {}),
    found('signal', { signal: text }),
    found('exit-status', { status: number }),
    found('limit', { limit: z.enum(['cpu', 'wall', 'memory', 'output']), amount: number }),
    found('endless-loop', {}),
    found('idle', {}),
    found('violation', {
      violation,
      turn: number,
      line: z.strictObject({ number, text }).optional(),
      remaining: number,
      length: number,
      digits: number,
    }),
    found('deadlock', {}),
    found('flush', { statement: text.optional() }),
    found('repeated-guess', { turn: number, guess: text }),
    found('classic-rule', {}),
    found('evaluator-message', { text, audience: z.enum(['student', 'staff']) }),
    found('skipped', {}),
    found('missing-tool', { tool: text, install: text.optional() }),
    found('judge-error', { detail: text }),
  ]),
);

const excerpt = z.strictObject({ text, cut: flag, lines: number });

const spot = z.strictObject({
  line: number,
  column: number,
  before: text,
  after: text,
  cutBefore: flag,
  cutAfter: flag,
  atEnd: flag,
});

const difference = z.strictObject({
  file: text.optional(),
  expected: spot,
  actual: spot,
  diff: z.array(z.strictObject({ side: z.enum(['both', 'expected', 'actual']), line: number, text, cut: flag })),
});

const grid = z.strictObject({
  rows: number,
  columns: number,
  differing: number,
  first: z.strictObject({ row: number, column: number }),
  window: z.strictObject({
    top: number,
    left: number,
    cells: z.array(z.array(z.strictObject({ expected: text, actual: text.optional() }))),
  }),
  heat: z
    .strictObject({
      block: z.strictObject({ rows: number, columns: number }),
      expected: z.array(text),
      actual: z.array(text),
      wrong: z.array(text),
      range: z.strictObject({ least: number, greatest: number }).optional(),
    })
    .optional(),
});

const transcript = z.strictObject({
  lines: z.array(z.strictObject({ from: z.enum(['program', 'evaluator']), number, text, cut: flag.optional() })),
  omitted: z.strictObject({ after: number, count: number }).optional(),
});

const evidence = mirror<Evidence>()(
  z.strictObject({
    stdout: excerpt.optional(),
    stderr: excerpt.optional(),
    outputDigest: text.optional(),
    difference: difference.optional(),
    grid: grid.optional(),
    transcript: transcript.optional(),
  }),
);

const outcome = mirror<Outcome>()(
  z.strictObject({
    verdict: z.enum(VERDICTS),
    credit: number.min(0).max(1),
    usage: z.strictObject({ cpuMs: number.nullable(), wallMs: number.nullable(), memoryKb: number.nullable() }),
    game: z.strictObject({ secret: text.nullable(), guesses: number, violation: violation.optional() }).optional(),
    findings: z.array(finding),
    evidence,
    worker: text.optional(),
  }),
);

/** The outcomes of each unit. */
export const ResultSchema = z.array(z.array(outcome));
