import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../../../core/messages/catalogue.js';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { verdictNames } from '../../../core/messages/verdicts.js';
import { VERDICTS } from '../../../core/model/verdict.js';
import { visible } from '../../../core/text/visible.js';
import type { View } from '../address.js';
import { type ClassProps, type Filter, filterRows, sectionsOf, sortRows, VERDICT_FILTERS } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Section } from '../views/text.js';
import { VerdictLabel } from '../views/verdict.js';
import { LOST } from './cell.js';
import { meanGrade } from './grades.js';
import type { Navigation } from './use-view.js';
import { VerdictGrid } from './verdict-grid.js';

interface Props extends ClassProps, Pick<View, 'filter' | 'order'>, Pick<Navigation, 'go'> {}

const FILTER_NAMES = { failed: 'any failure', lost: LOST, ...verdictNames.en };

export function Students({ data, actions, filter, order, go }: Props): ComponentChildren {
  const sorted = useMemo(() => sortRows(data.rows, order), [data, order]);
  const rows = useMemo(() => filterRows(sorted, data.tests, filter), [data, sorted, filter]);
  const columns = useMemo(
    () => (['key', 'section'] as const).filter((column) => data.rows.some(({ student }) => student[column])),
    [data],
  );
  const sections = useMemo(() => sectionsOf(data.rows), [data]);
  const verdicts = useMemo(
    () => VERDICTS.filter((verdict) => data.rows.some(({ signs }) => signs.includes(SIGNS[verdict]))),
    [data],
  );
  const anyLost = data.rows.some(({ lost }) => lost.length > 0);
  const anyWaived = data.tests.some(({ policy }) => policy);
  const policy = data.tests[filter.test ?? -1]?.policy;
  // The address may ask for a verdict that nobody has. The list must still show that filter.
  const choices = VERDICT_FILTERS.filter(
    (each) => each === filter.verdict || each === 'failed' || (each === 'lost' ? anyLost : verdicts.includes(each)),
  );
  const change = (some: Filter): void => go({ filter: { ...filter, ...some } });
  return (
    <Section title="Students" id="students">
      <div class="filters">
        <input
          type="search"
          aria-label="Search"
          placeholder={columns.includes('key') ? 'Name, id or key' : 'Name or id'}
          autocomplete="off"
          value={filter.search ?? ''}
          onInput={(event) => go({ filter: { ...filter, search: event.currentTarget.value } }, 'search')}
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
          values={choices}
          name={(verdict) => FILTER_NAMES[verdict]}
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
          <button type="button" class="link" onClick={() => go({ filter: {} })}>
            Clear filters
          </button>
        )}
      </div>
      <p role="status" class="quiet">
        {filter.group && <strong>{visible(filter.group.title)}: </strong>}
        {rows.length < data.rows.length && `${rows.length} of `}
        {count(data.rows.length, 'student')}, mean grade {meanGrade(rows)}
        {policy && `. This test ${policy === 'credited' ? 'is ' : ''}${feedbackMessages.en.testPolicies[policy]}`}
        {anyWaived &&
          filter.verdict &&
          filter.verdict !== 'lost' &&
          filter.test === undefined &&
          '. Dropped and credited tests are left out'}
      </p>
      <VerdictGrid
        tests={data.tests}
        rows={rows}
        columns={columns}
        order={order}
        onOrder={(chosen) => go({ order: chosen })}
        actions={actions}
      />
      <p class="legend small">
        {verdicts.map((verdict) => (
          <VerdictLabel key={verdict} verdict={verdict} />
        ))}
        {anyWaived && (
          <Key look="wrong-answer waived" sign={SIGNS['wrong-answer']} text="dropped or credited: costs nothing" />
        )}
        {anyLost && <Key look="accepted lost" sign={SIGNS.accepted} text={LOST} />}
        <span class="quiet keys">Arrow keys move in the grid, and Enter opens a cell.</span>
      </p>
    </Section>
  );
}

function Key({ look, sign, text }: { look: string; sign: string; text: string }): ComponentChildren {
  return (
    <span class="verdict">
      <span class={`sign ${look}`} aria-hidden="true">
        {sign}
      </span>
      {text}
    </span>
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
      // Otherwise, after Back or a reload, the browser puts its own memory of the choice over the view's.
      autocomplete="off"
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
