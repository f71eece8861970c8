import { describeTest, sayFindings } from '../../core/describe.js';
import type { TestNotes } from '../../core/kinds/kind.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import { formatTime } from '../../core/messages/numbers.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import type { Excerpt, Transcript } from '../../core/model/evidence.js';
import type { TestReport } from '../../core/model/results.js';
import { visible } from '../../core/text/visible.js';
import { renderCall } from '../call/terminal.js';
import { gridToShow, hintFor, stderrToShow } from '../evidence.js';
import { renderDiff, renderDifference } from './difference.js';
import { renderExchange } from './exchange.js';
import { renderGrid } from './grid.js';
import {
  crop,
  cropStart,
  escapeLine,
  field,
  fieldWidth,
  mark,
  pad,
  prose,
  proseField,
  type Screen,
  table,
} from './screen.js';

export interface TestDisplay {
  /** The command that runs just this test. */
  readonly again?: string;
  /** How many lines of an input, an output or a dialogue to show. */
  readonly lines?: number;
}

/** The details of one test: its input, its output, and why it failed. */
export function renderTest(screen: Screen, test: TestReport, { again, lines = 6 }: TestDisplay = {}): string[] {
  const { labels, compilerWarned } = evidenceMessages[screen.locale];
  const { preview, outcome } = test;
  const { evidence, findings } = outcome;
  const stderr = findings.some(({ kind }) => kind === 'exception') ? undefined : stderrToShow(outcome);
  const notes = describeTest(outcome, screen.locale);
  const dialogue = evidence.transcript && renderTranscript(screen, evidence.transcript, notes, lines + 4);
  const why = sayFindings(outcome, screen.locale).flatMap((text) => prose(text, fieldWidth(screen)));
  return [
    ...table([testRow(screen, test)]),
    ...field(screen, labels.args, preview.args && prose(preview.args.join(' '), fieldWidth(screen))),
    ...(notes.input ? field(screen, notes.input.label, [notes.input.text]) : []),
    ...field(screen, labels.input, preview.input && renderExcerpt(screen, preview.input, lines)),
    ...field(screen, labels.exchange, evidence.exchange && renderExchange(screen, evidence.exchange, lines)),
    ...renderCall(screen, evidence, (excerpt) => renderExcerpt(screen, excerpt, lines)),
    ...renderOutputs(screen, test, lines),
    ...field(screen, labels.dialogue, dialogue),
    ...field(screen, labels.stderr, stderr && renderExcerpt(screen, stderr, lines)),
    ...field(screen, labels.why, why),
    ...proseField(screen, labels.warnings, evidence.warnings && `${compilerWarned}\n${evidence.warnings.text}`),
    ...proseField(screen, labels.hint, hintFor(test, screen.locale)),
    ...field(screen, labels.again, again ? [visible(again)] : []),
  ];
}

/** The table cells for one test: its id, its verdict, its time, and the number that its kind adds, if any. */
export function testRow(screen: Screen, { result }: TestReport): string[] {
  const { locale, paint } = screen;
  const ms = result.cpuMs !== null && result.verdict !== 'time-limit' ? result.cpuMs : result.wallMs;
  const share = result.verdict === 'partial' ? ` (${Math.floor(result.credit * 100)}%)` : '';
  return [
    `${mark(screen, result.verdict)} ${cropStart(escapeLine(result.id), Math.max(32, screen.width - 36))}`,
    verdictNames[locale][result.verdict] + share,
    ms === null ? '' : paint.dim(formatTime(ms, locale)),
    result.verdict === 'accepted' ? (describeTest(result, locale).figure?.text ?? '') : '',
  ];
}

export function renderExcerpt(
  screen: Screen,
  excerpt: Excerpt,
  maxLines: number,
  width = fieldWidth(screen),
): string[] {
  const m = evidenceMessages[screen.locale];
  if (excerpt.lines === 0) return [screen.paint.dim(m.nothing)];
  const all = excerpt.text.replace(/\r?\n$/, '').split(/\r?\n/);
  // A single extra line is shown, because "1 more line" would take as much space.
  const shown = all.slice(0, excerpt.lines === maxLines + 1 ? maxLines + 1 : maxLines);
  const lines = shown.map((line, at) => crop(escapeLine(line), width, excerpt.cut && at === all.length - 1));
  return excerpt.lines > shown.length ? [...lines, screen.paint.dim(m.moreLines(excerpt.lines - shown.length))] : lines;
}

function renderOutputs(screen: Screen, { preview, outcome }: TestReport, lines: number): string[] {
  const { labels } = evidenceMessages[screen.locale];
  const { difference, stdout } = outcome.evidence;
  if (!difference) {
    const compared = ['wrong-answer', 'partial', 'accepted'].includes(outcome.verdict);
    if (!stdout) return [];
    const expected = outcome.verdict === 'accepted' ? undefined : preview.expected;
    return [
      ...field(screen, labels.expected, expected && renderExcerpt(screen, expected, compared ? lines : 2)),
      ...field(screen, labels.got, compared || stdout.lines > 0 ? renderExcerpt(screen, stdout, lines) : []),
    ];
  }
  const file = field(screen, labels.file, difference.file ? [escapeLine(difference.file)] : []);
  const grid = gridToShow(outcome);
  if (grid) return [...file, ...renderGrid(screen, grid)];
  return [...file, ...renderDifference(screen, difference), ...renderDiff(screen, difference.diff)];
}

/** Shows the last lines of a dialogue. */
function renderTranscript(
  screen: Screen,
  transcript: Transcript,
  { faultyLine, pairsReplies }: TestNotes,
  maxLines: number,
): string[] {
  const m = evidenceMessages[screen.locale];
  const rows: string[] = [];
  for (const { from, number, text, cut } of transcript.lines.slice(transcript.omitted?.after)) {
    const shown = crop(escapeLine(text), fieldWidth(screen) - 14, cut);
    const wrong = from === 'program' && number === faultyLine;
    if (pairsReplies && from === 'evaluator') rows.push(`${rows.pop()}   ${m.sides.evaluator}: ${shown}`);
    else rows.push(`${pad(`${m.sides[from]}:`, 9)} ${wrong ? screen.paint.red(`${shown}  ✗`) : shown}`);
  }
  if (rows.length === 0) return [screen.paint.dim(m.nothing)];
  const earlier =
    Math.max(0, rows.length - maxLines) +
    (transcript.omitted ? transcript.omitted.after + transcript.omitted.count : 0);
  return [...(earlier > 0 ? [screen.paint.dim(m.earlierLines(earlier))] : []), ...rows.slice(-maxLines)];
}
