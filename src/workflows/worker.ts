import { availableParallelism, hostname } from 'node:os';
import { localJudge } from '../grading/judge.js';
import { parseAddress } from '../grading/queue/address.js';
import { serve } from '../grading/queue/serve.js';
import { type SessionOptions, withSession } from '../grading/session.js';
import { Slots } from '../grading/slots.js';
import { InputError } from '../messages/errors.js';

export interface WorkerOptions extends Omit<SessionOptions, 'cold'> {
  /** What results call this worker. By default, the machine's name. */
  readonly name?: string;
  readonly onLog?: (line: string) => void;
}

/** Judges jobs from the queue at a Redis URL, until the signal. Unless told otherwise, it needs a sandbox. */
export async function work(queue: string, options: WorkerOptions = {}): Promise<never> {
  const address = parseAddress(queue);
  const { name = hostname(), isolation = 'sandbox' } = options;
  if (options.name !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name))
    throw new InputError('--name takes up to 64 letters, digits, dots, dashes and underscores, such as lab3-pc07');
  const slots = new Slots(options.jobs ?? availableParallelism());
  return serve(address, {
    name,
    signal: options.signal,
    log: (line) => options.onLog?.(line),
    withJudge: (own, use) =>
      withSession({ ...own, isolation, slots }, address.secretFiles, (session) => use(localJudge(session))),
  });
}
