import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { visible } from '../../../core/text/visible.js';
import type { ClassData, Row } from '../class-data.js';
import { KIND_VIEWS } from '../kind-views.js';
import type { Actions, Filter } from '../selection.js';
import { Attention } from './attention.js';
import { Grades } from './grades.js';
import { Inspector } from './inspector.js';
import { Mistakes } from './mistakes.js';
import { PassRates } from './pass-rates.js';
import { Students } from './students.js';

export function App({ data }: { data: ClassData }): ComponentChildren {
  const [filter, setFilter] = useState<Filter>({});
  const [inspected, setInspected] = useState<{ row: Row; test?: string }>();
  const actions = useMemo((): Actions => {
    const rows = new Map(data.rows.map((row) => [row.id, row]));
    return {
      rowOf: (id) => rows.get(id),
      inspect(id, test) {
        const row = rows.get(id);
        setInspected(row && { row, test });
      },
      list(chosen) {
        setFilter(chosen);
        document.getElementById('students')?.scrollIntoView();
        document.getElementById('grid')?.focus({ preventScroll: true });
      },
    };
  }, [data]);
  const sections = useMemo(
    () => KIND_VIEWS.flatMap((view) => view.classSection({ data, actions }) ?? []),
    [data, actions],
  );
  // These sections read the whole class and do not depend on the filter, so they are rendered only once.
  const summary = useMemo(
    () => (
      <>
        <div class="overview">
          <Grades data={data} actions={actions} />
          <Attention data={data} actions={actions} />
        </div>
        <Mistakes data={data} actions={actions} />
        <PassRates data={data} actions={actions} />
        {sections.map(({ content }) => content)}
      </>
    ),
    [data, actions, sections],
  );
  return (
    <main>
      <header>
        <div>
          <h1>{visible(data.title)}</h1>
          <p class="quiet">
            Class report · graded{' '}
            {new Date(data.at).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}
            {data.revealed && " · the students' pages show the hidden tests"}
          </p>
        </div>
        <nav aria-label="Parts of this page">
          <a href="#mistakes">Mistakes</a>
          <a href="#tests">Tests</a>
          {sections.map(({ id, title }) => (
            <a key={id} href={`#${id}`}>
              {title}
            </a>
          ))}
          <a href="#students">Students</a>
        </nav>
      </header>
      {summary}
      <Students data={data} actions={actions} filter={filter} onFilter={setFilter} />
      {inspected && (
        <Inspector
          key={inspected.row.id}
          data={data}
          {...inspected}
          actions={actions}
          onClose={() => setInspected(undefined)}
        />
      )}
    </main>
  );
}
