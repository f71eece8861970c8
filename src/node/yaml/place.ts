import type { Problem, Span, YamlText } from './problems.js';
import type { Located } from './values.js';

export type KeyPath = readonly (string | number)[];

/** A key path in a YAML file, at which later checks can report. One that is not in the file points at its parent. */
export interface Place {
  readonly file: string;
  at(...keys: KeyPath): Place;
  /** Reports a problem with the value. */
  report(message: string, advice?: string): void;
  /** Reports a problem with the key, or with the item of a list as a whole. */
  reportKey(message: string, advice?: string): void;
  /** The value was written, but it or something round it was reported and left out. Do not report its absence. */
  isFaulty(): boolean;
  /** It is text under `|-`, whose author asked for no last newline. */
  isStripped(): boolean;
}

export function placeIn(source: YamlText, root: Located, problems: Problem[], path: KeyPath = []): Place {
  const reportAt = (span: Span, message: string, advice?: string): void => {
    problems.push({ source, span, message, advice });
  };
  const nearest = (): Located => trail(root, path).at(-1) ?? root;
  return {
    file: source.name,
    at: (...keys) => placeIn(source, root, problems, [...path, ...keys]),
    report(message, advice) {
      const { span, keySpan, content } = nearest();
      reportAt(typeof content === 'string' ? span : (keySpan ?? span), message, advice);
    },
    reportKey: (message, advice) => reportAt(nearest().keySpan ?? nearest().span, message, advice),
    isFaulty: () => trail(root, path).some((step) => step.faulty),
    isStripped: () => nearest().stripped === true,
  };
}

/** The values along a path, from the root, for as far as they exist. */
export function trail(root: Located, path: KeyPath): Located[] {
  const steps = [root];
  for (const key of path) {
    const content = steps.at(-1)?.content;
    if (typeof content !== 'object' || content === null) break;
    const next = content instanceof Map ? content.get(String(key)) : content[Number(key)];
    if (!next) break;
    steps.push(next);
  }
  return steps;
}
