import { MachineError } from '../../../core/messages/errors.js';
import type { Facts, Run, RunRequest } from '../../../core/runner.js';
import { NO_BYTES } from '../../../core/text/bytes.js';
import type { Reply } from './protocol.js';
import type { Supervisor } from './supervisor.js';

/** The supervisor ends a run after at most five times its wall limit. If no reply comes well after that, it is stuck. */
const MAX_WALL_FACTOR = 5;
const SLACK_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Handles the replies for the supervisor's next run, and returns its facts without stdout. */
export function followRun(
  supervisor: Supervisor,
  request: RunRequest,
  onReply: (reply: Reply) => void,
  takeExtensionMs: () => number,
): Promise<Facts> {
  const untilEnd = (reply: Reply): Facts | undefined => {
    onReply(reply);
    return reply.kind === 'ended' ? { ...reply.facts, stdout: NO_BYTES } : undefined;
  };
  return followReplies(supervisor, request, untilEnd, takeExtensionMs);
}

/** Returns the facts of the runs that the supervisor did. A fault is thrown only if it came in the first. */
export function followSeries(supervisor: Supervisor, runs: readonly Run[]): Promise<Facts[]> {
  const all: Facts[] = [];
  const chunks: Uint8Array[] = [];
  const untilEnd = (reply: Reply): Facts[] | undefined => {
    if (reply.kind === 'output') chunks.push(reply.chunk);
    if (reply.kind === 'ended') all.push({ ...reply.facts, stdout: Buffer.concat(chunks.splice(0)) });
    return reply.kind === 'series-ended' ? all : undefined;
  };
  // Only the last run of a series can be a long one.
  const longest = runs.reduce((one, other) => (other.request.limits.wallMs > one.request.limits.wallMs ? other : one));
  return followReplies(supervisor, longest.request, untilEnd, () => 0).catch((error) => {
    if (all.length === 0) throw error;
    return all;
  });
}

/**
 * Passes the supervisor's replies to `onReply`, until that returns a result. `takeExtensionMs` says how much longer than
 * its limit the run may now last.
 */
export function followReplies<Result>(
  supervisor: Supervisor,
  request: RunRequest,
  onReply: (reply: Reply) => Result | undefined,
  takeExtensionMs: () => number,
): Promise<Result> {
  let watchdog: NodeJS.Timeout | undefined;
  const watch = (ms: number): void => {
    // If aval itself was paused for a long time, timers fire before pending replies are read. So read those first.
    watchdog = setTimeout(() => setImmediate(onTimeout), Math.min(ms, LONGEST_TIMER_MS));
  };
  const onTimeout = (): void => {
    if (!watchdog) return;
    const extensionMs = takeExtensionMs();
    if (extensionMs > 0) watch(MAX_WALL_FACTOR * extensionMs);
    else supervisor.close(new MachineError('The supervisor of a run stopped answering'));
  };
  watch(MAX_WALL_FACTOR * request.limits.wallMs + SLACK_MS);

  const finish = (): void => {
    supervisor.currentRun = undefined;
    clearTimeout(watchdog);
    watchdog = undefined;
  };
  return new Promise((resolve, reject) => {
    const onFailure = (error: Error): void => {
      finish();
      reject(error);
    };
    supervisor.currentRun = {
      onFailure,
      onReply(reply) {
        const result = onReply(reply);
        if (reply.kind === 'failed') onFailure(new MachineError(`Cannot start ${request.command[0]}: ${reply.reason}`));
        if (result === undefined) return;
        finish();
        resolve(result);
      },
    };
  });
}
