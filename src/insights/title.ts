import type { Mistake } from './insights.js';

/** The title of a group. For example, the solution `wrong-answer/four-neighbours.py` gives `four-neighbours`. */
export function titleOf({ solutions, symptom }: Mistake): string {
  return solutions.map((name) => name.replace(/^.*\/|\.\w+$/g, '')).join(' or ') || symptom;
}
