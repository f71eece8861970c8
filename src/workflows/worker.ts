import { availableParallelism, hostname } from 'node:os';
import { InputError } from '../core/messages/errors.js';
import { localExecutor } from '../core/run/run-units.js';
import { JobSlots } from '../core/run/slots.js';
import { type HostOptions, withHost } from '../node/host.js';
import { parseAddress } from '../queue/address.js';
import { serve } from '../queue/serve.js';

export interface WorkerOptions extends Omit<HostOptions, 'cold'> {
  /** The worker's name in the results. By default, the machine's name. */
  readonly name?: string;
  readonly onLog?: (line: string) => void;
}

/** Runs jobs from the queue at a Redis URL, until `signal` is aborted. By default, it needs a sandbox. */
export async function work(queue: string, options: WorkerOptions = {}): Promise<never> {
  const address = parseAddress(queue);
  const { name = hostname(), isolation = 'sandbox' } = options;
  if (options.name !== undefined && !/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name))
    throw new InputError('--name takes up to 64 letters, digits, dots, dashes and underscores, such as lab3-pc07');
  const slots = new JobSlots(options.jobs ?? availableParallelism());
  const log = (line: string): void => options.onLog?.(line);
  // A worker may have been away during a `grade --fresh`, so it never uses a checker that it built for an earlier batch.
  const shared = { isolation, slots, fresh: true, expectedBuilds: Number.POSITIVE_INFINITY, onWarning: log };
  return serve(address, {
    name,
    signal: options.signal,
    log,
    withExecutor: (own, use) =>
      withHost({ ...own, ...shared }, address.credentialFiles, (host) => use(localExecutor(host))),
  });
}
