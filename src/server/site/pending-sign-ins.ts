import { readCookie, removeCookie, writeCookie } from './cookies.js';
import { Refusal } from './refusal.js';
import type { Visit } from './site.js';

const LIFE_MS = 10 * 60_000;
const MAX_PENDING = 20_000;

/**
 * The sign-ins that have gone to another site, and have not come back yet. Each can be finished once, and only by the
 * browser that started it. Otherwise a student could sign a classmate in to the student's own account, and get their work.
 */
export class PendingSignIns<Pending extends { readonly state: string }> {
  readonly #byState = new Map<string, { readonly pending: Pending; readonly until: number }>();

  add(visit: Visit, pending: Pending): void {
    for (const [state, { until }] of this.#byState) {
      if (until > performance.now() && this.#byState.size < MAX_PENDING) break;
      this.#byState.delete(state);
    }
    this.#byState.set(pending.state, { pending, until: performance.now() + LIFE_MS });
    writeCookie(visit, cookieOf(pending.state), pending.state, LIFE_MS, true);
  }

  take(visit: Visit, state: string | null): Pending {
    const { pending, until = 0 } = this.#byState.get(state ?? '') ?? {};
    if (!pending || until < performance.now() || readCookie(visit, cookieOf(pending.state)) !== state)
      throw new Refusal(400, (m) => m.signInExpired);
    this.#byState.delete(pending.state);
    removeCookie(visit, cookieOf(pending.state));
    return pending;
  }
}

/** Each sign-in has its own cookie, so that two tabs do not disturb each other. */
function cookieOf(state: string): string {
  return `state-${state.slice(0, 8)}`;
}
