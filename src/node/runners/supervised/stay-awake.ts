/**
 * Waking a process that sleeps takes longer than relaying a short message. So while messages come in quick succession,
 * aval polls for the next one and does not sleep. When a message is late, polling may itself be the cause: the program
 * may be waiting for the same processor. So aval then does without it for a while.
 */
const QUICK_MS = 0.1;
const MESSAGES_BEFORE_POLLING = 50;

let lastMessageAt = 0;
let quickMessages = 0;

/** Call this after each message of a conversation. */
export function stayAwake(): void {
  const now = performance.now();
  if (now - lastMessageAt < QUICK_MS && ++quickMessages === MESSAGES_BEFORE_POLLING) setImmediate(poll);
  lastMessageAt = now;
}

/** While an immediate is pending, the event loop looks for input without waiting. */
function poll(): void {
  if (performance.now() - lastMessageAt < QUICK_MS) setImmediate(poll);
  else quickMessages = 0;
}
