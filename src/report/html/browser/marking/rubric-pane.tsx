import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Criterion } from '../../../../core/kinds/rubric/model.js';
import { addPoints, roundPoints, sum } from '../../../../core/score/points.js';
import { fileNameOf } from '../../../../core/text/path.js';
import { visible } from '../../../../core/text/visible.js';
import { fitsCriterion, typedPoints } from '../../../../marks/allowed-values.js';
import { decisionsFrom } from '../../../../marks/combine.js';
import { isDisputed } from '../../marking/progress.js';
import { Prompt } from './dialog.js';
import { KeyButton, keepFocus } from './key-button.js';
import { useKeys } from './keys.js';
import type { WorkProps } from './work-props.js';

interface Props extends WorkProps {
  /** Those that apply to this work. */
  readonly criteria: readonly Criterion[];
  /** The one that the keys mark. */
  readonly active: Criterion;
  onActivate(id: string): void;
}

export function RubricPane(props: Props): ComponentChildren {
  const { marked, criteria, active, ownPath, on, send, say, onActivate } = props;
  const [typing, setTyping] = useState<{ criterion: Criterion; initial: string }>();
  const lastTyped = useRef<Criterion>(undefined);
  const pane = useRef<HTMLElement>(null);
  const ownMark = ({ id }: Criterion) => marked.marks.get(id)?.find(({ origin }) => origin === ownPath)?.mark;
  const give = ({ id, points }: Criterion, mark: number | null): void =>
    send({ kind: 'mark', ...on, criterion: id, outOf: points, mark });
  const giveAndGoOn = (criterion: Criterion, mark: number): void => {
    give(criterion, mark);
    onActivate((criteria[criteria.findIndex(({ id }) => id === criterion.id) + 1] ?? criterion).id);
  };
  const giveAllFull = (): void => {
    for (const each of criteria) if (!marked.marks.has(each.id)) give(each, each.points);
  };
  useKeys({
    digit({ key }) {
      lastTyped.current = active;
      if (active.points >= 10) setTyping({ criterion: active, initial: key });
      else if (Number(key) <= active.points) giveAndGoOn(active, Number(key));
      else say(`The highest mark for "${active.title}" is ${active.points}.`);
    },
    fraction({ previous }) {
      // In "1.5", the 1 has already been given, and the next criterion is active.
      const started = /^\d$/.test(previous) ? lastTyped.current : undefined;
      setTyping({ criterion: started ?? active, initial: `${started ? previous : 0}.` });
      onActivate((started ?? active).id);
    },
    full: () => giveAndGoOn(active, active.points),
    allFull: giveAllFull,
    level({ step }) {
      const marks = choicesOf(active).map(({ points }) => points);
      const now = ownMark(active) ?? marked.marks.get(active.id)?.[0]?.mark;
      const next =
        step === 1 ? marks.find((each) => each > (now ?? -1)) : marks.findLast((each) => each < (now ?? Infinity));
      if (next !== undefined) give(active, next);
    },
    criterion: ({ step }) =>
      onActivate((criteria.at((criteria.indexOf(active) + step) % criteria.length) ?? active).id),
    clear: () =>
      ownMark(active) === undefined ? say('This page has no mark of yours to remove here.') : give(active, null),
  });
  useLayoutEffect(() => void pane.current?.querySelector('.active')?.scrollIntoView({ block: 'nearest' }), [active.id]);
  const answer = (criterion: Criterion, text: string): string | undefined => {
    const mark = typedPoints(text);
    if (!fitsCriterion(mark, criterion))
      return `Type a number from 0 to ${criterion.points}, with at most two decimals.`;
    giveAndGoOn(criterion, mark);
    return undefined;
  };
  const decided = decisionsFrom(marked).marks;
  const earned = criteria.map(({ id }) => {
    const given = isDisputed(marked.marks.get(id) ?? []) ? undefined : decided?.get(id);
    return given && Math.max(0, addPoints(given.mark, -given.deducted));
  });
  const total = earned.includes(undefined) ? '–' : roundPoints(sum(earned.map((each) => each ?? 0)));
  return (
    <section id="rubric" ref={pane}>
      <header>
        <h2>
          Rubric{' '}
          <span class="quiet total">
            {total} of {roundPoints(sum(criteria.map(({ points }) => points)))}
          </span>
        </h2>
        <KeyButton hint="a" style="plain" onClick={giveAllFull}>
          full marks for the rest
        </KeyButton>
      </header>
      {criteria.map((criterion, at) => {
        const { id, title, points } = criterion;
        const marks = marked.marks.get(id) ?? [];
        const deducted = sum(
          marked.comments.map(({ deduction }) =>
            deduction?.criterion === id && !deduction.repeated ? deduction.points : 0,
          ),
        );
        return (
          <div
            key={id}
            class={`criterion${criterion === active ? ' active' : ''}${isDisputed(marks) ? ' disputed' : ''}`}
          >
            <div class="row">
              <strong class="grow">{visible(id.includes('/') ? `${id.split('/')[0]}: ${title}` : title)}</strong>
              {deducted > 0 && <span class="tag bad">{`−${roundPoints(deducted)} for comments`}</span>}
              <button
                type="button"
                class="earned"
                title="Type a mark"
                onMouseDown={keepFocus}
                onClick={() => setTyping({ criterion, initial: '' })}
              >
                <strong>{earned[at] ?? '–'}</strong> / {points}
              </button>
            </div>
            <div class="levels">
              {choicesOf(criterion).map((level) => (
                <button
                  type="button"
                  key={level.points}
                  aria-pressed={marks.some((each) => each.mark === level.points)}
                  onMouseDown={keepFocus}
                  onClick={() => giveAndGoOn(criterion, level.points)}
                >
                  <kbd>{level.points}</kbd> {visible(level.title)}
                </button>
              ))}
            </div>
            <Authors {...props} id={id} />
          </div>
        );
      })}
      {typing && (
        <Prompt
          title={visible(typing.criterion.title)}
          label={`The mark, from 0 to ${typing.criterion.points}`}
          initial={typing.initial}
          onAnswer={(text) => answer(typing.criterion, text)}
          onClose={() => setTyping(undefined)}
        />
      )}
    </section>
  );
}

/** Who gave the marks for a criterion. Nothing is shown for the marker's own mark on the current files. */
function Authors({ id, marked, ownPath }: WorkProps & { id: string }): ComponentChildren {
  const marks = marked.marks.get(id) ?? [];
  if (marks.every(({ origin, files }) => origin === ownPath && files === marked.work.files)) return null;
  const said = marks.map(({ marker, mark, origin, files }) => {
    const sheet = /\.json$/i.test(origin) ? '' : ` in ${fileNameOf(origin)}`;
    const earlier = files === marked.work.files ? '' : ' for earlier files';
    return `${origin === ownPath ? 'you' : marker} gave ${mark}${sheet}${earlier}`;
  });
  return isDisputed(marks) ? (
    <p class="small wrong">{visible(`Disagreement: ${said.join(', ')}. One mark must be changed or removed.`)}</p>
  ) : (
    <p class="small quiet">{visible(said.join(', '))}</p>
  );
}

/** The levels, with 0 and the full mark. A small criterion with no levels offers each whole number. */
function choicesOf({ levels, points }: Criterion): Criterion['levels'] {
  const whole = levels.length === 0 && points <= 10 ? Array.from({ length: Math.ceil(points) }, (_, at) => at) : [0];
  const marks = new Set([...whole, ...levels.map((level) => level.points), points]);
  return [...marks]
    .sort((a, b) => a - b)
    .map((mark) => levels.find((level) => level.points === mark) ?? { points: mark, title: '' });
}
