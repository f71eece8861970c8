import { Chalk } from 'chalk';
import type { Locale } from '../../src/core/messages/catalogue.js';
import type { Outcome } from '../../src/core/model/outcome.js';
import { renderTest } from '../../src/report/terminal/failure.js';

export const screenIn = (locale: Locale = 'en') => ({ locale, paint: new Chalk({ level: 0 }), width: 80 });

export function shown(outcome: Outcome, locale: Locale = 'en') {
  const result = {
    id: 'one',
    verdict: outcome.verdict,
    hidden: false,
    weight: 1,
    credit: outcome.credit,
    ...outcome.usage,
  };
  return renderTest(screenIn(locale), { result, preview: {}, outcome }).join('\n');
}
