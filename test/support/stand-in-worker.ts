import type { Outcome } from '../../src/core/model/outcome.js';
import type { Program } from '../../src/core/model/program.js';
import type { Test, Unit } from '../../src/core/model/test.js';
import { type Executor, localExecutor } from '../../src/core/run/run-units.js';
import { withHost } from '../../src/node/host.js';
import { parseAddress } from '../../src/queue/address.js';
import { serve } from '../../src/queue/serve.js';

/** Gives the outcomes of a job in place of `real`, which would run the program. */
export type StandIn = (program: Program, units: readonly Unit<Test>[], real: Executor) => Promise<Outcome[][]>;

/** During `work`, this process is a worker of the queue that takes `jobs` jobs at a time. */
export function withStandInWorker<T>(
  url: string,
  { answer, jobs }: { readonly answer: StandIn; readonly jobs: number },
  work: () => Promise<T>,
): Promise<T> {
  return withHost({ isolation: 'sandbox' }, [], async (host) => {
    const real = localExecutor(host);
    const standIn: Executor = { ...real, capacity: jobs, run: (program, units) => answer(program, units, real) };
    const stop = new AbortController();
    let serving: Promise<unknown> | undefined;
    await new Promise((log, reject) => {
      const options = { name: 'stand-in', signal: stop.signal, log };
      serving = serve(parseAddress(url), { ...options, withExecutor: (_, use) => use(standIn) }).catch(reject);
    });
    try {
      return await work();
    } finally {
      stop.abort();
      await serving;
    }
  });
}
