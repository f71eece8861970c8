import type { ComponentChildren } from 'preact';
import { count } from '../../../core/messages/catalogue.js';
import { sum } from '../../../core/score/points.js';
import type { Row } from '../class-data.js';
import type { ClassProps } from '../selection.js';
import { Section } from '../views/text.js';

/** Each bar covers a tenth of the full grade. One more bar counts the students with full marks. */
const STEPS = 10;

export function Grades({ data: { rows, maxScore }, actions }: ClassProps): ComponentChildren {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const median = ((scores[Math.floor(middle)] ?? Number.NaN) + (scores[Math.ceil(middle)] ?? Number.NaN)) / 2;
  const stepOf = (score: number): number =>
    score >= maxScore ? STEPS : Math.max(0, Math.floor((STEPS * score) / maxScore + 1e-9));
  const edge = (step: number): string => formatScore((step * maxScore) / STEPS);
  const bars = Array.from({ length: STEPS + 1 }, (_, step) => ({
    label: edge(step),
    title: step === STEPS ? 'Full marks' : `From ${edge(step)} to under ${edge(step + 1)}`,
    ids: rows.filter(({ score }) => score !== null && stepOf(score) === step).map(({ id }) => id),
  }));
  const tallest = Math.max(1, ...bars.map(({ ids }) => ids.length));
  const figures = {
    students: rows.length,
    'with a grade': scores.length,
    [`mean, of ${maxScore}`]: meanGrade(rows),
    median: formatScore(median),
  };
  return (
    <Section title="Grades">
      <div class="card">
        <p class="figures">
          {Object.entries(figures).map(([label, value]) => (
            <span key={label}>
              <strong>{value}</strong> {label}
            </span>
          ))}
        </p>
        <div class="distribution">
          {bars.map((bar) => {
            const words = `${bar.title}: ${count(bar.ids.length, 'student')}`;
            return (
              <button
                type="button"
                key={bar.title}
                title={words}
                aria-label={words}
                disabled={bar.ids.length === 0}
                onClick={() => actions.list({ group: bar })}
              >
                <span>{bar.ids.length || ''}</span>
                <span class="bar" style={{ height: `${(7 * bar.ids.length) / tallest}rem` }} />
                <span class="quiet">{bar.label}</span>
              </button>
            );
          })}
        </div>
      </div>
    </Section>
  );
}

export function meanGrade(rows: readonly Row[]): string {
  const scores = rows.flatMap(({ score }) => score ?? []);
  return formatScore(sum(scores) / scores.length);
}

function formatScore(value: number): string {
  return Number.isNaN(value) ? '–' : String(Number(value.toFixed(2)));
}
