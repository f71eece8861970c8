/** The output for GitHub Actions: annotations, which are commands printed in the log, and a summary in Markdown. */
import { relative } from 'node:path';
import type { Locale } from '../core/messages/catalogue.js';
import { ciMessages } from '../core/messages/ci.js';
import { visible, visibleLines } from '../core/text/visible.js';
import type { CiCase, CiSuite } from './ci-suites.js';

/** GitHub shows at most this many annotations of each level for one step. */
const MAX_ANNOTATIONS = 10;
/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 500_000;
const MAX_ROWS = 30;
const MAX_CHARACTERS = 3000;
const MARKS = { passed: '✓', warning: '?', failed: '✗', 'judge-error': '!', skipped: '-' };

/** `root` is the folder of the checkout. File paths are written relative to it. */
export function annotations(suites: Iterable<CiSuite>, root: string): string[] {
  const shown: Record<'error' | 'warning', string[]> = { error: [], warning: [] };
  for (const { name, cases } of suites) {
    for (const each of cases) {
      const isError = each.status === 'judge-error' || (each.status === 'failed' && each.place);
      const level = isError ? 'error' : each.status === 'warning' && 'warning';
      if (level && shown[level].length < MAX_ANNOTATIONS)
        shown[level].push(annotation(level, { ...each, name: `${name}: ${each.name}` }, root));
    }
  }
  return [...shown.error, ...shown.warning];
}

export function jobSummary(suites: Iterable<CiSuite>, locale: Locale): string {
  const m = ciMessages[locale];
  let summary = '';
  let leftOut = 0;
  for (const { name, cases } of suites) {
    if (leftOut > 0 || Buffer.byteLength(summary) > MAX_SUMMARY_BYTES) {
      leftOut++;
      continue;
    }
    const notable = cases.filter(({ status }) => status !== 'passed');
    const passed = cases.filter(({ status }) => status === 'passed' || status === 'warning').length;
    const rows = notable
      .slice(0, MAX_ROWS)
      .map((each) => `| ${MARKS[each.status]} ${asCode(each.name)} | ${asCode(each.message)} |\n`);
    summary += `### ${asCode(name)}: ${m.passed(passed, cases.length)}\n\n`;
    if (rows.length > 0) summary += `| ${m.columns.join(' | ')} |\n|---|---|\n${rows.join('')}\n`;
    if (notable.length > rows.length) summary += `${m.more(notable.length - rows.length)}\n\n`;
  }
  return leftOut > 0 ? `${summary}${m.more(leftOut)}\n` : summary;
}

function annotation(level: string, { name, message, detail, place }: CiCase, root: string): string {
  const file = place && relative(root, place.file).replaceAll('\\', '/');
  const properties = { title: name, ...(file && !file.startsWith('..') && { file, line: place?.line }) };
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${visible(String(value)).replace(/[%:,]/g, encodeURIComponent)}`],
  );
  const text = visibleLines((detail ?? message).slice(0, MAX_CHARACTERS)).join('\n');
  return `::${level} ${pairs.join()}::${text.replace(/[%\n]/g, encodeURIComponent)}`;
}

/**
 * Escapes every character that has a meaning in Markdown or HTML, and puts the text in `<code>`, where GitHub creates
 * no links, mentions or emoji.
 */
function asCode(text: string): string {
  const escaped = visible(text.slice(0, 200)).replace(/[!-,/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<code>${escaped}</code>`;
}
