import type { Evidence, Excerpt } from '../../core/model/evidence.js';
import { field, proseField, type Screen } from '../terminal/screen.js';
import { callLabels } from './labels.js';

export function renderCall(
  screen: Screen,
  { call }: Evidence,
  renderExcerpt: (excerpt: Excerpt) => string[],
): string[] {
  if (!call) return [];
  const labels = callLabels[screen.locale];
  return [
    ...proseField(screen, labels.call, call.text.text + (call.text.cut ? '…' : '')),
    ...proseField(screen, labels.expected, call.expected),
    ...proseField(screen, labels.returned, call.returned),
    ...field(screen, labels.printed, call.printed && renderExcerpt(call.printed)),
  ];
}
