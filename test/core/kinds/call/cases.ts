import { expect, type TestContext } from 'vitest';
import { sayFindings } from '../../../../src/core/describe.js';
import { fixture, judge } from '../../../support/judge.js';
import { needsPrograms } from '../../../support/needs.js';

const TOOLS: Record<string, string> = { python: 'python3', javascript: 'node', c: 'gcc', cpp: 'g++', java: 'javac' };

/**
 * Judges the upload in a folder of `fixtures/calls`, whose name starts with its language. A test must pass unless it has
 * a hint. The hint is its verdict, and then words that its explanation must have.
 */
export async function judgeCase(context: TestContext, name: string) {
  needsPrograms(context, TOOLS[name.replace(/-.*/, '')] ?? name);
  const { grade } = await judge(fixture(`calls/${name}`), fixture(`calls/${name}/upload`));
  expect(grade.tests.length).toBeGreaterThan(0);
  for (const { result, preview, outcome } of grade.tests) {
    const [verdict, words = ''] = (preview.hint?.text ?? 'accepted').split(': ');
    const said = sayFindings(outcome).join('\n');
    expect.soft(result.verdict, `test ${result.id}: ${said}`).toBe(verdict);
    expect.soft(said, `test ${result.id}`).toContain(words);
  }
}
