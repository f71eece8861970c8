/** The process that `aval serve` starts for a task. See `course/reports/task.ts`. */
import { json } from 'node:stream/consumers';
import { describeError, InputError } from '../core/messages/errors.js';
import { BAD_TASK, TaskSchema } from '../course/reports/task.js';
import { listenForInterrupts } from '../node/interrupts.js';
import { doTask } from '../workflows/course-task.js';
import { collectGarbageSooner } from './tune-v8.js';

collectGarbageSooner();
try {
  const task = TaskSchema.parse(await json(process.stdin));
  process.stdout.write(JSON.stringify(await doTask(task, listenForInterrupts())));
} catch (error) {
  process.stderr.write(describeError(error));
  process.exitCode = error instanceof InputError ? BAD_TASK : 1;
}
