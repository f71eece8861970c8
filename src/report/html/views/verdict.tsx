import type { ComponentChildren } from 'preact';
import { verdictNames } from '../../../core/messages/verdicts.js';
import type { Verdict } from '../../../core/model/verdict.js';
import { SIGNS } from '../signs.js';
import { useLocale } from './locale.js';

export function VerdictLabel({ verdict, note }: { verdict: Verdict; note?: string }): ComponentChildren {
  const locale = useLocale();
  return (
    <>
      <span class="verdict">
        <span class={`sign ${verdict}`} aria-hidden="true">
          {SIGNS[verdict]}
        </span>
        {verdictNames[locale][verdict]}
      </span>
      {note && <span class="quiet small note"> ({note})</span>}
    </>
  );
}
