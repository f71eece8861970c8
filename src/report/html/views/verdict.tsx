import type { ComponentChildren } from 'preact';
import type { Locale } from '../../../core/messages/catalogue.js';
import { verdictNames } from '../../../core/messages/verdicts.js';
import type { Verdict } from '../../../core/model/verdict.js';
import { SIGNS } from '../signs.js';

export function VerdictLabel({ verdict, locale }: { verdict: Verdict; locale: Locale }): ComponentChildren {
  return (
    <span class="verdict">
      <span class={`sign ${verdict}`} aria-hidden="true">
        {SIGNS[verdict]}
      </span>
      {verdictNames[locale][verdict]}
    </span>
  );
}
