import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../../core/messages/catalogue.js';
import { verdictNames } from '../../../core/messages/verdicts.js';
import { VERDICTS } from '../../../core/model/verdict.js';
import { visible } from '../../../core/text/visible.js';
import { type ClassProps, type Filter, filterRows, type Order, sectionsOf, sortRows } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Section } from '../views/text.js';
import { VerdictLabel } from '../views/verdict.js';
import { meanGrade } from './grades.js';
import { VerdictGrid } from './verdict-grid.js';

interface Props extends ClassProps {
  readonly filter: Filter;
  onFilter(filter: Filter): void;
}

export function Students({ data, actions, filter, onFilter }: Props): ComponentChildren {
  const [order, setOrder] = useState<Order>({ by: 'student', descending: false });
  const sorted = useMemo(() => sortRows(data.rows, order), [data, order]);
  const rows = useMemo(() => filterRows(sorted, filter), [sorted, filter]);
  const sections = useMemo(() => sectionsOf(data.rows), [data]);
  const verdicts = useMemo(
    () => VERDICTS.filter((verdict) => data.rows.some(({ signs }) => signs.includes(SIGNS[verdict]))),
    [data],
  );
  const change = (some: Filter): void => onFilter({ ...filter, ...some });
  return (
    <Section title="Students" id="students">
      <div class="filters">
        <input
          type="search"
          aria-label="Search"
          placeholder="Name or id"
          value={filter.search ?? ''}
          onInput={(event) => change({ search: event.currentTarget.value })}
        />
        {sections.length > 0 && (
          <Choice
            label="Section"
            none="All sections"
            value={filter.section}
            values={sections}
            name={visible}
            onChange={(section) => change({ section })}
          />
        )}
        <Choice
          label="Verdict"
          none="Any verdict"
          value={filter.verdict}
          values={['failed' as const, ...verdicts]}
          name={(verdict) => (verdict === 'failed' ? 'any failure' : verdictNames.en[verdict])}
          onChange={(verdict) => change({ verdict, ...(!verdict && { test: undefined }) })}
        />
        <Choice
          label="Test"
          none="On any test"
          value={filter.test}
          values={[...data.tests.keys()]}
          name={(test) => `${test + 1}. ${visible(data.tests[test]?.id ?? '')}`}
          onChange={(test) => change({ test, ...(test !== undefined && { verdict: filter.verdict ?? 'failed' }) })}
        />
        {Object.values(filter).some((value) => value !== undefined && value !== '') && (
          <button type="button" class="link" onClick={() => onFilter({})}>
            Clear filters
          </button>
        )}
      </div>
      <p role="status" class="quiet">
        {filter.group && <strong>{visible(filter.group.title)}: </strong>}
        {rows.length < data.rows.length && `${rows.length} of `}
        {count(data.rows.length, 'student')}, mean grade {meanGrade(rows)}
      </p>
      <VerdictGrid
        tests={data.tests}
        rows={rows}
        withSections={sections.length > 0}
        order={order}
        onOrder={setOrder}
        actions={actions}
      />
      <p class="legend small">
        {verdicts.map((verdict) => (
          <VerdictLabel key={verdict} verdict={verdict} />
        ))}
        <span class="quiet keys">Arrow keys move in the grid, and Enter opens a cell.</span>
      </p>
    </Section>
  );
}

interface ChoiceProps<Value> {
  readonly label: string;
  /** The label of the option that selects no value. */
  readonly none: string;
  readonly value: Value | undefined;
  readonly values: readonly Value[];
  name(value: Value): string;
  onChange(value: Value | undefined): void;
}

function Choice<Value>({ label, none, value, values, name, onChange }: ChoiceProps<Value>): ComponentChildren {
  return (
    <select
      aria-label={label}
      value={value === undefined ? -1 : values.indexOf(value)}
      onChange={(event) => onChange(values[Number(event.currentTarget.value)])}
    >
      <option value={-1}>{none}</option>
      {values.map((each, at) => (
        <option key={each} value={at}>
          {name(each)}
        </option>
      ))}
    </select>
  );
}
