import type { Mistake } from './insights.js';

/** What to call a group: `wrong-answer/four-neighbours.py` gives `four-neighbours`. */
export function titleOf({ solutions, symptom }: Mistake): string {
  return solutions.map((name) => name.replace(/^.*\/|\.\w+$/g, '')).join(' or ') || symptom;
}
