import type { KeyPath, Place } from '../../core/format/stated.js';
import type { Problem, Span, YamlText } from './problems.js';
import type { Located } from './values.js';

export function placeIn(source: YamlText, root: Located, problems: Problem[], path: KeyPath = []): Place {
  const reportAt = (span: Span, message: string, advice?: string): void => {
    problems.push({ source, span, message, advice });
  };
  const nearest = (): Located => valuesAlong(root, path).at(-1) ?? root;
  return {
    file: source.name,
    at: (...keys) => placeIn(source, root, problems, [...path, ...keys]),
    report(message, advice) {
      const { span, keySpan, content } = nearest();
      reportAt(typeof content === 'string' ? span : (keySpan ?? span), message, advice);
    },
    reportKey: (message, advice) => reportAt(nearest().keySpan ?? nearest().span, message, advice),
    isFaulty: () => valuesAlong(root, path).some((step) => step.faulty),
    isStripped: () => nearest().stripped === true,
    isQuoted: () => nearest().quoted === true,
    isKeyQuoted: () => /["']/.test(source.text.charAt(nearest().keySpan?.[0] ?? -1)),
  };
}

/** The values on a path, starting with the root. The list ends at the first key that does not exist. */
export function valuesAlong(root: Located, path: KeyPath): Located[] {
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
