import type { RunRequest, WalkListener } from '../../../core/runner.js';
import { NO_BYTES } from '../../../core/text/bytes.js';
import { encodeInputs, encodeMessage, encodeRun, type Reply } from './protocol.js';
import { followReplies } from './supervised-run.js';
import type { Supervisor } from './supervisor.js';

/** aval's side of a walk. `supervisor/walk.py` explains it. */
export async function superviseWalk(
  supervisor: Supervisor,
  request: RunRequest,
  listener: WalkListener,
): Promise<void> {
  // Both sides count the reads and the endings, so that a late request to stop cannot hit the next branch.
  let events = 0;
  let eventsAtLastCheck = 0;
  const onReply = (reply: Reply): true | undefined => {
    if (reply.kind === 'output' && !listener.onOutput(reply.chunk))
      supervisor.send(encodeMessage('stop-branch', String(events)));
    if (reply.kind === 'reads') supervisor.send(encodeInputs(listener.onRead({ ...reply.facts, stdout: NO_BYTES })));
    if (reply.kind === 'branch-ended') listener.onEnd({ ...reply.facts, stdout: NO_BYTES });
    if (reply.kind === 'branch-left') listener.onEnd(undefined);
    if (reply.kind === 'reads' || reply.kind === 'branch-ended' || reply.kind === 'branch-left') events++;
    return reply.kind === 'walked' || undefined;
  };
  const takeExtensionMs = (): number => {
    const hasMoved = events > eventsAtLastCheck;
    eventsAtLastCheck = events;
    return hasMoved ? request.limits.wallMs : 0;
  };
  supervisor.send(encodeRun(request, 'walk'));
  await followReplies(supervisor, request, onReply, takeExtensionMs);
}
