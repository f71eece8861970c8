import type { ComponentChildren } from 'preact';
import { count } from '../../../../core/messages/catalogue.js';
import { visible } from '../../../../core/text/visible.js';
import { countMarked, type MarkedWork, type WorkState } from '../../marking/progress.js';
import type { ConnectionState } from './connection.js';

export const STATE_NAMES: Readonly<Record<WorkState, string>> = {
  unmarked: 'to mark',
  outdated: 'new files',
  disputed: 'disagreement',
  marked: 'marked',
};

interface Props {
  readonly title: string;
  readonly marker: string;
  readonly works: readonly MarkedWork[];
  readonly notReady: number;
  readonly current?: MarkedWork;
  readonly hideNames: boolean;
  readonly state: ConnectionState;
}

export function TopBar({ title, marker, works, notReady, current, hideNames, state }: Props): ComponentChildren {
  const mine = works.filter((each) => each.mine);
  const counted = mine.length > 0 ? mine : works;
  return (
    <header class="top">
      <h1>{current && nameToShow(current, hideNames)}</h1>
      {current && <Tags marked={current} />}
      <span class="quiet small grow">{!hideNames && visible(current?.work.details ?? '')}</span>
      <span class="quiet small title">{visible(`${title} · ${marker}`)}</span>
      <label class="small" id="progress">
        <progress max={counted.length} value={countMarked(counted)} />{' '}
        {mine.length > 0 && `${countMarked(mine)} of your ${mine.length} · `}
        {countMarked(works)} of {works.length} marked
      </label>
      {notReady > 0 && (
        <span class="tag urgent" title="This work needs review, or is still being graded">
          {notReady} not ready to mark
        </span>
      )}
      <SaveState {...state} />
    </header>
  );
}

export function nameToShow({ work, number }: MarkedWork, hideNames: boolean): string {
  return hideNames ? `Submission ${number}` : visible(work.name);
}

export function Tags({ marked: { state, mine } }: { marked: MarkedWork }): ComponentChildren {
  return (
    <span class="tags">
      {mine && <span class="tag">yours</span>}
      <span class={`tag ${state}`}>{STATE_NAMES[state]}</span>
    </span>
  );
}

function SaveState({ unsaved, refused, failure }: ConnectionState): ComponentChildren {
  const lost = refused.length + (failure === undefined ? 0 : unsaved.length);
  const [style, text] =
    lost > 0
      ? ['bad', `NOT saved: ${count(lost, 'change')}`]
      : unsaved.length > 0
        ? ['', 'Saving…']
        : failure === undefined
          ? ['marked', 'Saved']
          : ['urgent', 'Saved; not connected'];
  return (
    <span id="saved" class={`tag ${style}`} role="status">
      {text}
    </span>
  );
}
