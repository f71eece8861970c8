import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import { visible } from '../../../core/text/visible.js';
import type { Action, HistoryEntry } from '../../../course/data/history.js';
import { peopleOf } from '../../../course/people.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { Prose, Section } from '../../../report/html/views/text.js';
import { staffMessages } from '../messages/staff.js';
import { nameOfPerson, Table } from './parts.js';
import { useCourse, useMessages, useTimes } from './visit.js';

/** What the staff did, newest first. */
export function History({ entries }: { entries: readonly HistoryEntry[] }): ComponentChildren {
  const m = useMessages(staffMessages);
  const [times, say, people] = [useTimes(), useActionText(), peopleOf(useCourse())];
  if (entries.length === 0) return null;
  return (
    <Section title={m.history}>
      <Table
        headers={[m.when, m.who, m.what, m.why]}
        rows={entries.toReversed().map(({ at, staff, student, action, reason }) => [
          times.exact(at),
          staff === '' ? m.byCommand : nameOfPerson(people.get(staff) ?? { id: staff }),
          <>
            {student !== undefined && `${visible(student)}: `}
            {say(action)}
            {action.kind === 'override' && action.comment && <Prose text={`“${action.comment}”`} />}
          </>,
          <Prose text={reason} />,
        ])}
      />
    </Section>
  );
}

export function useActionText(): (action: Action) => string {
  const { actions } = useMessages(staffMessages);
  const [locale, times] = [useLocale(), useTimes()];
  return (action) => {
    switch (action.kind) {
      case 'extension':
        return actions.extension(action.until === undefined ? undefined : times.exact(action.until));
      case 'extra-attempts':
        return actions[action.kind](action.count);
      case 'counting-attempt':
        return actions[action.kind](action.number) + (action.entry ? ` (${visible(action.entry)})` : '');
      case 'release':
        return actions.release[action.to];
      case 'override': {
        const { score, adjust, excused } = action;
        if (score !== undefined) return actions.score(formatNumber(score, locale));
        if (adjust !== undefined) return actions.adjust(`${adjust > 0 ? '+' : ''}${formatNumber(adjust, locale)}`);
        return excused ? actions.excused : actions.noOverride;
      }
      default:
        return actions[action.kind];
    }
  };
}
