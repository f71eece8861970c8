import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import { visible } from '../../../core/text/visible.js';
import type { TermGradebook } from '../../../lms/gradebooks/term.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { errorMessages } from '../messages/errors.js';
import { staffMessages } from '../messages/staff.js';
import { Notice, Table } from './parts.js';

/** The table is that of the CSV file, whose headers are in English. */
export function GradebookPage({ gradebook }: { gradebook?: TermGradebook }): ComponentChildren {
  const locale = useLocale();
  const m = staffMessages[locale];
  if (!gradebook) return <Notice text={errorMessages[locale].noGradebook} />;
  const [headers = [], ...rows] = gradebook.rows.map((row) =>
    row.map((cell = '') => (typeof cell === 'number' ? formatNumber(cell, locale) : visible(cell))),
  );
  return (
    <>
      <p>{m.gradebookHelp}</p>
      <p class="actions">
        <a class="button" href="/course/gradebook.csv">
          {m.downloadCsv}
        </a>
      </p>
      <Table headers={headers} rows={rows} />
    </>
  );
}
