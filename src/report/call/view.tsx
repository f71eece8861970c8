import type { ComponentChildren } from 'preact';
import type { Evidence } from '../../core/model/evidence.js';
import { visible } from '../../core/text/visible.js';
import { useLocale } from '../html/views/locale.js';
import { ExcerptView, Field, Lines } from '../html/views/text.js';
import { callLabels } from './labels.js';

export function CallFields({ call }: { call: NonNullable<Evidence['call']> }): ComponentChildren {
  const labels = callLabels[useLocale()];
  const value = (label: string, text: string | undefined): ComponentChildren =>
    text && (
      <Field label={label}>
        <Lines lines={[visible(text)]} />
      </Field>
    );
  return (
    <>
      <Field label={labels.call}>
        <ExcerptView excerpt={call.text} />
      </Field>
      {value(labels.expected, call.expected)}
      {value(labels.returned, call.returned)}
      {call.printed && (
        <Field label={labels.printed}>
          <ExcerptView excerpt={call.printed} />
        </Field>
      )}
    </>
  );
}
