/**
 * How aval and a driver talk. The request is a file of three lines: a random token, what to load, and the name of one
 * case, which is empty for all of them. The driver deletes it before it loads any of the student's code. At its end the
 * driver writes the report, and puts the token in it only if everything passed. So a program cannot earn a pass by
 * writing or editing the report, unless it finds the token in the memory of its own process.
 */
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import * as z from 'zod';
import type { SupportFiles } from '../../host.js';
import { describeEnding } from '../../judge/evaluator.js';
import { JudgeError, MachineError } from '../../messages/errors.js';
import { type Data, number, string } from '../../model/schema.js';
import type { Box, Facts, RunRequest } from '../../runner.js';
import { NO_BYTES, toBytes, toText } from '../../text/bytes.js';
import { FRAMEWORKS } from './frameworks.js';
import { testClassesOf } from './java.js';
import { testFileOf, type UnitTask } from './model.js';

const [REQUEST, REPORT] = ['.aval/request', '.aval/report'];

/** Something that the framework reported. One case can have several events, such as one for each failed subtest. */
const EventSchema = z.object({
  /** Null for what happens outside every case, such as an error while the file is loaded. */
  case: string.nullable(),
  /** `failed` is a failed assertion, and `error` any other exception. An expected failure counts as `skipped`. */
  status: z.enum(['passed', 'failed', 'error', 'skipped', 'tampered']),
  message: string,
  type: string.optional(),
  label: string.optional(),
  /** The innermost comes first. */
  frames: z.array(z.object({ file: string, line: number })).optional(),
});

const ReportSchema = z.object({ token: string, events: z.array(EventSchema) });

export type CaseEvent = Data<typeof EventSchema>;

export interface DriverRun {
  readonly facts: Facts;
  /** Absent when there is no readable report. */
  readonly events?: readonly CaseEvent[];
  /** The driver itself said that everything passed. */
  readonly passed: boolean;
}

/** Runs the task's case, or the whole file if the task names none. Throws if the framework does not start. */
export async function runDriver(host: SupportFiles, box: Box, request: RunRequest, task: UnitTask): Promise<DriverRun> {
  const token = bytesToHex(randomBytes(16));
  const content = toBytes([token, await targetOf(host, task), task.case ?? ''].join('\n'));
  const filter = task.framework === 'node-test' && task.case ? [`--test-name-pattern=${patternFor(task.case)}`] : [];
  const facts = await box.run(
    {
      ...request,
      command: request.command.toSpliced(1, 0, ...filter),
      files: [...(request.files ?? []), { path: REQUEST, content }],
      collect: [REQUEST, REPORT],
    },
    NO_BYTES,
  );
  const textOf = (path: string): string => toText(facts.files.find((file) => file.path === path)?.content ?? NO_BYTES);
  if (textOf(REQUEST).startsWith(token)) {
    // None of the student's code has run. A limit may have been reached only because the machine was busy.
    const problem = `${FRAMEWORKS[task.framework].title} does not start here: it ${describeEnding(facts)}`;
    throw facts.ending.kind === 'limit'
      ? new MachineError(`${problem}. The suite's "limits" include the start of the framework`)
      : new JudgeError(problem);
  }
  const report = parseReport(textOf(REPORT));
  return { facts, events: report?.events, passed: report?.token === token };
}

async function targetOf(host: SupportFiles, task: UnitTask): Promise<string> {
  return task.file.language.id === 'java' ? (await testClassesOf(host, testFileOf(task))).join(' ') : task.file.entry;
}

/** Node.js matches a test's own name, which may itself contain the separator. */
function patternFor(name: string): string {
  const ends = name.split(' > ').map((_, at, parts) => parts.slice(at).join(' > ').trim());
  const escaped = ends.map((end) =>
    end.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return `^\\s*(${escaped.join('|')})\\s*$`;
}

function parseReport(text: string): Data<typeof ReportSchema> | undefined {
  try {
    return ReportSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
