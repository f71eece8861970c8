import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { visible } from '../../../core/text/visible.js';
import { addressOf } from '../address.js';
import type { ClassData } from '../class-data.js';
import { KIND_VIEWS } from '../kind-views.js';
import type { Actions } from '../selection.js';
import { Attention } from './attention.js';
import { Checks } from './checks.js';
import { ClassPair, ClassSimilarity } from './class-similarity.js';
import { Grades } from './grades.js';
import { Inspector } from './inspector.js';
import { Mistakes } from './mistakes.js';
import { PassRates } from './pass-rates.js';
import { Students } from './students.js';
import { useView } from './use-view.js';

export function App({ data }: { data: ClassData }): ComponentChildren {
  const [view, { go, closePanel }] = useView(data);
  // The grid keeps its scroll position as long as it gets the same filter and order, as when a panel closes.
  const { filter, order } = useMemo(() => view, [addressOf({ ...view, panel: undefined }, data)]);
  const actions = useMemo((): Actions => {
    const rows = new Map(data.rows.map((row) => [row.id, row]));
    return {
      rowOf: (id) => rows.get(id),
      inspect: (id, test) => go({ panel: { id, test } }, 'panel'),
      list(chosen) {
        go({ filter: chosen });
        document.getElementById('students')?.scrollIntoView();
        document.getElementById('grid')?.focus({ preventScroll: true });
      },
    };
  }, [data, go]);
  const { id: opened, beside } = view.panel ?? {};
  const inspected = opened !== undefined && beside === undefined && actions.rowOf(opened);
  /** Following such a link would replace the view in the address. */
  const jump = (event: MouseEvent, id: string): void => {
    event.preventDefault();
    go({});
    const section = document.getElementById(id);
    section?.scrollIntoView();
    section?.setAttribute('tabindex', '-1');
    section?.focus({ preventScroll: true });
  };
  const sections = useMemo(
    () => KIND_VIEWS.flatMap((kind) => kind.classSection({ data, actions }) ?? []),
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
        <Checks data={data} actions={actions} />
        {sections.map(({ content }) => content)}
        <ClassSimilarity
          data={data}
          actions={actions}
          onOpen={({ a, b }) => go({ panel: { id: a, beside: b } }, 'panel')}
        />
      </>
    ),
    [data, actions, sections, go],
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
          {[
            { id: 'mistakes', title: 'Mistakes' },
            { id: 'tests', title: 'Tests' },
            ...(data.checks.length > 0 ? [{ id: 'checks', title: 'Checks' }] : []),
            ...sections,
            ...(data.similarity ? [{ id: 'similar', title: 'Similar code' }] : []),
            { id: 'students', title: 'Students' },
          ].map(({ id, title }) => (
            <a key={id} href={`#${id}`} onClick={(event) => jump(event, id)}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      {summary}
      <Students data={data} actions={actions} filter={filter} order={order} go={go} />
      {inspected && (
        <Inspector
          key={inspected.id}
          data={data}
          row={inspected}
          test={view.panel?.test}
          actions={actions}
          onClose={closePanel}
        />
      )}
      {opened !== undefined && beside !== undefined && (
        <ClassPair data={data} actions={actions} a={opened} b={beside} onClose={closePanel} />
      )}
    </main>
  );
}
