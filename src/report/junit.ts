import { visible, visibleLines } from '../core/text/visible.js';
import type { CiCase, CiSuite } from './ci-suites.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const ELEMENTS = { failed: 'failure', 'judge-error': 'error', skipped: 'skipped' };

/**
 * XML 1.0 cannot contain most control characters or invalid bytes, even as character references. They are written as
 * backslash escapes.
 */
export function junitXml(suites: readonly CiSuite[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'aval', ...totals(suites.flatMap(({ cases }) => cases)) })}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite${attributes({ name, ...totals(cases) })}>`,
      ...cases.map((each) => `    ${testCase(name, each)}`),
      '  </testsuite>',
    ]),
    '</testsuites>\n',
  ].join('\n');
}

function testCase(classname: string, { name, status, message, detail, ms }: CiCase): string {
  const head = `<testcase${attributes({ classname, name, ...(typeof ms === 'number' && { time: seconds(ms) }) })}`;
  const text = escapeMarkup(visibleLines(detail ?? message).join('\n'));
  if (status === 'passed' || status === 'warning')
    return detail ? `${head}><system-out>${text}</system-out></testcase>` : `${head}/>`;
  return `${head}><${ELEMENTS[status]}${attributes({ message })}>${text}</${ELEMENTS[status]}></testcase>`;
}

function totals(cases: readonly CiCase[]): Record<string, string | number> {
  const having = (wanted: CiCase['status']): number => cases.filter(({ status }) => status === wanted).length;
  return {
    tests: cases.length,
    failures: having('failed'),
    errors: having('judge-error'),
    skipped: having('skipped'),
    time: seconds(cases.reduce((total, { ms }) => total + (ms ?? 0), 0)),
  };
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
