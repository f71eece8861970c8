import { mainFinding, sayFinding } from '../core/describe.js';
import { sayDifference } from '../core/messages/difference.js';
import { evidenceMessages } from '../core/messages/evidence.js';
import { sayLine } from '../core/messages/source-findings.js';
import type { TextPosition } from '../core/model/evidence.js';
import type { Outcome } from '../core/model/outcome.js';
import type { TestReport } from '../core/model/results.js';
import { characterStart } from '../core/text/decode.js';
import type { Example } from './insights.js';

const DETAIL_CHARACTERS = 200;
const SHORT_LINE = 40;

export function exampleOf(id: string, { result, outcome }: TestReport): Example {
  const whole = detailOf(outcome)
    .trim()
    .replace(/\s*\n\s*/g, ' ');
  const detail = whole.slice(0, characterStart(whole, DETAIL_CHARACTERS));
  return { id, test: result.id, detail: detail.length < whole.length ? `${detail}…` : detail };
}

function detailOf({ findings, evidence: { difference, grid } }: Outcome): string {
  const finding = mainFinding({ findings });
  const m = evidenceMessages.en;
  if (finding?.kind === 'exception' && finding.place)
    return `${[finding.name, finding.message].filter(Boolean).join(': ')}, at ${finding.place.cell ? sayLine(finding.place, 'en') : `line ${finding.place.line}`}: ${finding.place.code}`;
  if (finding) return sayFinding(finding, 'en');
  if (grid) {
    const { first, window } = grid;
    const cell = window.cells[first.row - window.top]?.[first.column - window.left];
    const all = `${grid.differing} of ${grid.rows * grid.columns} cells wrong`;
    return `${all}; at row ${first.row}, column ${first.column}, ${m.insteadOf(cell?.expected ?? '', cell?.actual ?? '')}`;
  }
  if (!difference) return 'The answer was not accepted.';
  const lineOf = ({ before, after }: TextPosition): string => before + after;
  const [expected, actual] = [lineOf(difference.expected), lineOf(difference.actual)];
  return [expected, actual].every((line) => line.length > 0 && line.length <= SHORT_LINE)
    ? `line ${difference.actual.line}: ${m.insteadOf(`"${expected}"`, `"${actual}"`)}`
    : sayDifference(difference, 'en');
}
