/**
 * A table with a row for each student and a column for each test. Rows are added and removed while it scrolls, so the
 * keyboard focus stays on the table, and `aria-activedescendant` names the current cell.
 */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { statusNames } from '../../../core/messages/verdicts.js';
import { visible } from '../../../core/text/visible.js';
import type { ClassData, Row } from '../class-data.js';
import { type Actions, nameOf, type Order } from '../selection.js';
import { cellAt } from './cell.js';
import { ROW_PX, useVisibleRows } from './use-visible-rows.js';

interface Props {
  readonly tests: ClassData['tests'];
  readonly rows: readonly Row[];
  /** The optional columns for which the class has values. */
  readonly columns: readonly ('key' | 'section')[];
  readonly order: Order;
  readonly actions: Actions;
  onOrder(order: Order): void;
}

/** `test` is -1 on the student's name. */
interface Cursor {
  readonly row: number;
  readonly test: number;
}

const MOVES: Readonly<Record<string, Cursor>> = {
  ArrowUp: { row: -1, test: 0 },
  ArrowDown: { row: 1, test: 0 },
  ArrowLeft: { row: 0, test: -1 },
  ArrowRight: { row: 0, test: 1 },
  PageUp: { row: -15, test: 0 },
  PageDown: { row: 15, test: 0 },
  Home: { row: -Infinity, test: 0 },
  End: { row: Infinity, test: 0 },
};

export function VerdictGrid({ tests, rows, columns, order, actions, onOrder }: Props): ComponentChildren {
  const box = useRef<HTMLDivElement>(null);
  const { from, to } = useVisibleRows(box, rows.length);
  const [cursor, setCursor] = useState<Cursor>({ row: 0, test: -1 });
  useLayoutEffect(() => {
    box.current?.scrollTo({ top: 0 });
    setCursor({ row: 0, test: -1 });
  }, [rows]);

  const open = (at: Cursor): void => {
    const row = rows[at.row];
    setCursor(at);
    if (row) actions.inspect(row.id, tests[at.test]?.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (event.target !== event.currentTarget) return;
    if (move || event.key === 'Enter') event.preventDefault();
    if (event.key === 'Enter') open(cursor);
    if (!move) return;
    const row = Math.max(0, Math.min(rows.length - 1, cursor.row + move.row));
    setCursor({ row, test: Math.max(-1, Math.min((rows[row]?.signs.length ?? 0) - 1, cursor.test + move.test)) });
    // The row may not be rendered yet, so its position is computed from its number.
    const { scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    box.current?.scrollTo({ top: Math.min(row * ROW_PX, Math.max(scrollTop, (row + 2) * ROW_PX - clientHeight)) });
    requestAnimationFrame(() =>
      document.getElementById('cursor')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
  };
  const heading = (by: Order['by'], title: string): ComponentChildren => (
    <th class={by} aria-sort={order.by !== by ? undefined : order.descending ? 'descending' : 'ascending'}>
      <button
        type="button"
        class="sort"
        onClick={() => onOrder({ by, descending: order.by === by && !order.descending })}
      >
        {title}
      </button>
    </th>
  );
  return (
    <div class="grid" ref={box}>
      <table
        id="grid"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA builds its grids on tables
        role="grid"
        tabIndex={0}
        aria-label="Verdicts by student and test"
        aria-rowcount={rows.length + 1}
        aria-activedescendant="cursor"
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr>
            {heading('student', 'Student')}
            {columns.map((column) => heading(column, column === 'key' ? 'Key' : 'Section'))}
            {heading('grade', 'Grade')}
            {heading('passed', 'Passed')}
            {tests.map(({ id }, at) => (
              <th key={id} title={visible(id)} aria-label={visible(id)}>
                {at + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Gap rows={from} />
          {rows.slice(from, to).map((row, offset) => (
            <GridRow
              key={row.id}
              row={row}
              position={from + offset}
              tests={tests}
              columns={columns}
              cursor={cursor.row === from + offset ? cursor.test : undefined}
              onOpen={(test) => open({ row: from + offset, test })}
            />
          ))}
          <Gap rows={rows.length - to} />
        </tbody>
      </table>
      {rows.length === 0 && <p class="quiet">No student matches.</p>}
    </div>
  );
}

interface RowProps extends Pick<Props, 'tests' | 'columns'> {
  readonly row: Row;
  readonly position: number;
  readonly cursor?: number;
  onOpen(test: number): void;
}

function GridRow({ row, position, tests, columns, cursor, onOpen }: RowProps): ComponentChildren {
  const { student, signs, status, score, reason } = row;
  const onClick = ({ target }: MouseEvent): void =>
    onOpen(Number((target instanceof HTMLElement && target.dataset.test) || -1));
  return (
    <tr aria-rowindex={position + 2} onClick={onClick}>
      <th scope="row" class="student" id={cursor === -1 ? 'cursor' : undefined} title={nameOf(row)}>
        <div>
          <span>{visible(student.name || row.id)}</span> {student.name && <span class="quiet">{visible(row.id)}</span>}
        </div>
      </th>
      {columns.map((column) => (
        <td key={column} class={column} title={visible(student[column] ?? '')}>
          {visible(student[column] ?? '')}
        </td>
      ))}
      <td class="grade">
        {score?.toFixed(2) ?? (status === 'excused' && signs !== '' ? statusNames.en.excused : '–')}
      </td>
      <td class="passed">{signs ? `${row.passed}/${row.counted}` : '–'}</td>
      {signs === '' && (
        <td class="status" colSpan={tests.length}>
          {statusNames.en[status]}
          {reason && `: ${visible(reason.split('\n')[0]?.replace(`${row.id}: `, '') ?? '')}`}
        </td>
      )}
      {tests.map(({ id }, test) => {
        const cell = cellAt(row, tests, test);
        return (
          cell && (
            <td
              key={id}
              class={cell.style}
              id={cursor === test ? 'cursor' : undefined}
              data-test={test}
              title={cell.words}
              aria-label={cell.words}
            >
              {signs[test]}
            </td>
          )
        );
      })}
    </tr>
  );
}

/** An empty row with the height of the rows that are not rendered. */
function Gap({ rows }: { rows: number }): ComponentChildren {
  return rows > 0 && <tr class="gap" style={{ height: `${rows * ROW_PX}px` }} />;
}
