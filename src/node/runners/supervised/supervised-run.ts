import { JudgeError } from '../../../core/messages/errors.js';
import type { Conversation, Facts, Listener, RunRequest } from '../../../core/runner.js';
import { encodeMessage } from './protocol.js';
import type { Supervisor } from './supervisor.js';

/**
 * The supervisor ends a run after at most five times its wall limit. If no reply comes well after that, it is stuck.
 */
const MAX_WALL_FACTOR = 5;
const SLACK_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Handles the replies for a run that was sent to the supervisor. A plain run is a conversation in which aval sends
 * nothing.
 */
export function followRun(supervisor: Supervisor, request: RunRequest, listener: Listener): Conversation {
  let sentBytes = 0;
  let inputOpen = true;
  let over = false;
  let extensionMs = 0;
  let watchdog: NodeJS.Timeout;

  const watch = (ms: number) => {
    extensionMs = 0;
    // If aval itself was paused for a long time, timers fire before pending replies are read. So read those first.
    watchdog = setTimeout(() => setImmediate(onTimeout), Math.min(ms, LONGEST_TIMER_MS));
  };
  const onTimeout = () => {
    if (over) return;
    if (extensionMs > 0) watch(extensionMs);
    else supervisor.close(new JudgeError('The supervisor of a run stopped answering'));
  };
  watch(MAX_WALL_FACTOR * request.limits.wallMs + SLACK_MS);

  const finish = () => {
    over = true;
    supervisor.currentRun = undefined;
    clearTimeout(watchdog);
  };
  const facts = new Promise<Facts>((resolve, reject) => {
    const onFailure = (error: Error) => {
      finish();
      reject(error);
    };
    supervisor.currentRun = {
      onFailure,
      onReply(reply) {
        if (reply.kind === 'output') listener.onOutput(reply.chunk);
        // If the counts differ, more input was sent after this reply was written, and the reply is out of date.
        if (reply.kind === 'waiting' && inputOpen && reply.inputBytes === sentBytes) listener.onWaiting();
        if (reply.kind === 'failed') onFailure(new JudgeError(`Cannot start ${request.command[0]}: ${reply.reason}`));
        if (reply.kind === 'ended') {
          finish();
          resolve({ ...reply.facts, stdout: Buffer.alloc(0) });
        }
      },
    };
  });

  const sendMessage = (...message: Parameters<typeof encodeMessage>) => {
    if (!over) supervisor.send(encodeMessage(...message));
  };
  return {
    facts,
    send(bytes) {
      if (!inputOpen || bytes.length === 0) return;
      sentBytes += bytes.length;
      sendMessage('input', bytes);
    },
    endInput() {
      inputOpen = false;
      sendMessage('end-input');
    },
    extendWall(ms) {
      extensionMs += ms;
      sendMessage('extend-wall', String(ms));
    },
    stop() {
      inputOpen = false;
      sendMessage('stop');
    },
  };
}
