import { count } from '../../core/messages/catalogue.js';
import type { Verification, VerifyCheck } from '../../probe/verify/verification.js';
import { escapeLine, pad, paragraphs, prose, type Screen, widthOf } from './screen.js';

export function renderVerification(screen: Screen, { ok, suites }: Verification): string[] {
  const { paint } = screen;
  const checks = suites.flatMap((suite) => suite.checks);
  const failed = checks.filter(({ status }) => status === 'failed' || status === 'judge-error').length;
  const warnings = checks.filter(({ status }) => status === 'warning').length;
  const warned = warnings > 0 ? `, with ${count(warnings, 'warning')}` : '';
  const outcome = ok
    ? paint.green(`${count(suites.length, 'suite')} verified, by ${count(checks.length, 'check')}${warned}.`)
    : paint.red(`${failed} of ${count(checks.length, 'check')} failed.`);
  return paragraphs(
    ...suites.map((suite) => [paint.bold(escapeLine(suite.name)), ...renderChecks(screen, suite.checks)]),
    [outcome],
  );
}

function renderChecks(screen: Screen, checks: readonly VerifyCheck[]): string[] {
  const { paint } = screen;
  const marks = {
    passed: paint.green('✓'),
    warning: paint.yellow('?'),
    failed: paint.red('✗'),
    'judge-error': paint.magenta('!'),
  };
  const width = Math.min(48, Math.max(...checks.map(({ subject }) => widthOf(subject))));
  return checks.flatMap(({ kind, status, subject, detail }) => {
    const head = `${marks[status]} ${pad(escapeLine(subject), width)}`;
    // The detail of a mutant contains a test for the user to paste, and wrapping would break it.
    const lines = prose(detail, kind === 'mutant' ? Infinity : screen.width - 4);
    if (status === 'passed' && lines.length === 1) return [`${head}  ${paint.dim(lines[0])}`];
    return [head.trimEnd(), ...lines.map((line) => `    ${line}`)];
  });
}
