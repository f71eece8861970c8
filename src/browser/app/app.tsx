import type { ComponentChildren } from 'preact';
import { LOCALES, type Locale } from '../../core/messages/catalogue.js';
import { visible } from '../../core/text/visible.js';
import { PageLocale } from '../../report/html/views/locale.js';
import { statementsOf } from '../../report/html/views/statement.js';
import { pageMessages } from '../messages/page.js';
import { About } from './about.js';
import { CodePane } from './code-pane.js';
import { DropArea } from './drop-area.js';
import type { Page } from './page.js';
import { RunPane } from './run-pane.js';
import { StatementPane } from './statement-pane.js';
import { useLanguage } from './use-language.js';
import { useWork } from './use-work.js';

const LANGUAGE_NAMES: Readonly<Record<Locale, string>> = { en: 'English', 'pt-BR': 'Português' };

export function App({ page }: { page: Page }): ComponentChildren {
  const [locale, choose] = useLanguage();
  const m = pageMessages[locale];
  const work = useWork(page, m);
  const { suite } = page.content;
  const hasStatement = statementsOf(suite).length > 0;
  return (
    <PageLocale.Provider value={locale}>
      <div class={hasStatement ? 'page' : 'page narrow'}>
        <header>
          <div>
            <h1>{visible(suite.title ?? suite.name)}</h1>
            <p class="quiet">{m.tagline}</p>
          </div>
          <fieldset class="switch" aria-label={m.language}>
            {LOCALES.map((each) => (
              <button type="button" lang={each} aria-pressed={each === locale} onClick={() => choose(each)} key={each}>
                {LANGUAGE_NAMES[each]}
              </button>
            ))}
          </fieldset>
        </header>
        <main>
          {hasStatement && (
            <a class="skip" href="#code">
              {m.skipToCode} ↓
            </a>
          )}
          {hasStatement && <StatementPane suite={suite} />}
          <div class="work">
            {work.open && <CodePane work={work} open={work.open} assignment={suite.name} />}
            <RunPane page={page} work={work} />
          </div>
        </main>
        <About page={page} />
      </div>
      {work.open && <DropArea onDrop={work.add} />}
    </PageLocale.Provider>
  );
}
