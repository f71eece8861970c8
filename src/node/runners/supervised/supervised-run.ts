import { MachineError } from '../../../core/messages/errors.js';
import type { Facts, RunRequest } from '../../../core/runner.js';
import type { Reply } from './protocol.js';
import type { Supervisor } from './supervisor.js';

/** The supervisor ends a run after at most five times its wall limit. If no reply comes well after that, it is stuck. */
const MAX_WALL_FACTOR = 5;
const SLACK_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Handles the replies for the supervisor's next run, and returns its facts without stdout. `takeExtensionMs` says how
 * much longer than its limit the run may now last.
 */
export function followRun(
  supervisor: Supervisor,
  request: RunRequest,
  onReply: (reply: Reply) => void,
  takeExtensionMs = (): number => 0,
): Promise<Facts> {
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
        onReply(reply);
        if (reply.kind === 'failed') onFailure(new MachineError(`Cannot start ${request.command[0]}: ${reply.reason}`));
        if (reply.kind === 'ended') {
          finish();
          resolve({ ...reply.facts, stdout: Buffer.alloc(0) });
        }
      },
    };
  });
}
