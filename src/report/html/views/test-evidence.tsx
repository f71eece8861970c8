import type { ComponentChildren } from 'preact';
import { checkMessages } from '../../../core/messages/check.js';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import type { Excerpt } from '../../../core/model/evidence.js';
import type { TestReport } from '../../../core/model/results.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import { CallFields } from '../../call/view.js';
import { gridToShow, hintFor, stderrToShow } from '../../evidence.js';
import { KIND_VIEWS } from '../kind-views.js';
import { Dialogue } from './dialogue.js';
import { DifferenceFields } from './difference.js';
import { ExchangeView } from './exchange.js';
import { GridView } from './grid.js';
import { useLocale } from './locale.js';
import { ExcerptView, Field, Lines, Prose } from './text.js';

interface Props {
  readonly test: TestReport;
  /** The findings in words. The caller provides them, so the class page's script need not include the kinds of test. */
  readonly explanations: readonly string[];
}

/** The details of one test: why it failed, its input and its output. */
export function TestEvidence({ test, explanations }: Props): ComponentChildren {
  const locale = useLocale();
  const { labels, compilerWarned } = evidenceMessages[locale];
  const { preview, outcome } = test;
  const { difference, stdout, warnings, transcript, exchange } = outcome.evidence;
  const excerpt = (label: string, text: Excerpt | undefined): ComponentChildren =>
    text && (
      <Field label={label}>
        <ExcerptView excerpt={text} />
      </Field>
    );
  const outputs = [excerpt(labels.expected, preview.expected), excerpt(labels.got, stdout)];
  const grid = gridToShow(outcome);
  const hint = hintFor(test, locale);
  return (
    <div class="evidence">
      {outcome.findings.map((finding, at) => (
        <div class="finding" key={finding}>
          <Prose text={finding.kind === 'build-failed' ? checkMessages[locale].notBuilt : (explanations[at] ?? '')} />
          {finding.kind === 'build-failed' && <Lines lines={visibleLines(explanations[at] ?? '')} />}
        </div>
      ))}
      <dl class="fields">
        {warnings && (
          <Field label={labels.warnings}>
            <Prose text={compilerWarned} />
            <Lines lines={visibleLines(warnings.text)} />
          </Field>
        )}
        {hint && (
          <Field label={labels.hint}>
            <Prose text={hint} />
          </Field>
        )}
        {preview.args && (
          <Field label={labels.args}>
            <Lines lines={[visible(preview.args.join(' '))]} />
          </Field>
        )}
        {excerpt(labels.input, preview.input)}
        {exchange && (
          <Field label={labels.exchange}>
            <ExchangeView exchange={exchange} />
          </Field>
        )}
        {outcome.evidence.call && <CallFields call={outcome.evidence.call} />}
        {difference?.file && <Field label={labels.file}>{visible(difference.file)}</Field>}
        {!difference && outputs}
        {difference && !grid && <DifferenceFields difference={difference} />}
        {grid && (
          <Field label={labels.cells}>
            <GridView grid={grid} />
          </Field>
        )}
        {transcript && (
          <Field label={labels.dialogue}>
            {KIND_VIEWS.map((view) => view.transcript(transcript, outcome)).find(Boolean) ?? (
              <Dialogue transcript={transcript} />
            )}
          </Field>
        )}
        {excerpt(labels.stderr, stderrToShow(outcome))}
      </dl>
      {difference && !difference.file && Math.max(stdout?.lines ?? 0, preview.expected?.lines ?? 0) > 1 && (
        <details>
          <summary class="quiet small">{feedbackMessages[locale].outputs}</summary>
          <dl class="fields">{outputs}</dl>
        </details>
      )}
    </div>
  );
}
