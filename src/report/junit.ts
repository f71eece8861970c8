import { visible, visibleLines } from '../core/text/visible.js';
import type { CiCase, CiSuite } from './ci-suites.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const ELEMENTS = { failed: 'failure', 'judge-error': 'error', skipped: 'skipped' };
const NO_CASES = { tests: 0, failures: 0, errors: 0, skipped: 0, ms: 0 };

type Totals = typeof NO_CASES;

/**
 * The text comes in pieces, one for each suite. `suites` is read twice, because the totals come first.
 *
 * XML 1.0 cannot contain most control characters or invalid bytes, even as character references. They are written as
 * backslash escapes.
 */
export function* junitXml(suites: Iterable<CiSuite>): Generator<string> {
  let all = NO_CASES;
  for (const { cases } of suites) all = addCases(all, cases);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${summary('aval', all)}>\n`;
  for (const { name, cases } of suites) {
    const lines = cases.map((each) => `    ${testCase(name, each)}\n`);
    yield `  <testsuite${summary(name, addCases(NO_CASES, cases))}>\n${lines.join('')}  </testsuite>\n`;
  }
  yield '</testsuites>\n';
}

function testCase(classname: string, { name, status, message, detail, ms }: CiCase): string {
  const head = `<testcase${attributes({ classname, name, ...(typeof ms === 'number' && { time: seconds(ms) }) })}`;
  const text = escapeMarkup(visibleLines(detail ?? message).join('\n'));
  if (status === 'passed' || status === 'warning')
    return detail ? `${head}><system-out>${text}</system-out></testcase>` : `${head}/>`;
  return `${head}><${ELEMENTS[status]}${attributes({ message })}>${text}</${ELEMENTS[status]}></testcase>`;
}

function addCases(totals: Totals, cases: readonly CiCase[]): Totals {
  const having = (wanted: CiCase['status']): number => cases.filter(({ status }) => status === wanted).length;
  return {
    tests: totals.tests + cases.length,
    failures: totals.failures + having('failed'),
    errors: totals.errors + having('judge-error'),
    skipped: totals.skipped + having('skipped'),
    ms: cases.reduce((total, { ms }) => total + (ms ?? 0), totals.ms),
  };
}

function summary(name: string, { ms, ...counts }: Totals): string {
  return attributes({ name, ...counts, time: seconds(ms) });
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([key, value]) => ` ${key}="${escapeMarkup(visible(String(value)))}"`)
    .join('');
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
