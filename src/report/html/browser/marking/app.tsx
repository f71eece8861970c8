import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { count } from '../../../../core/messages/catalogue.js';
import { visible } from '../../../../core/text/visible.js';
import type { ClassToMark, PageSettings, SavedMarks } from '../../marking/data.js';
import { inHiddenOrder, type MarkedWork, nextToMark, progressOf } from '../../marking/progress.js';
import { CommentBank } from './comment-bank.js';
import { type Connection, type ConnectionState, withChanges } from './connection.js';
import { Help } from './help.js';
import { KeyButton } from './key-button.js';
import { pressKey, useKeys } from './keys.js';
import { Picker } from './picker.js';
import { Problems, SaveWarnings } from './problems.js';
import { recall, remember } from './tab-memory.js';
import { nameToShow, STATE_NAMES, Tags, TopBar } from './top-bar.js';
import { useOpenWork } from './use-open-work.js';
import { useWarningOnLeave } from './use-warning-on-leave.js';
import { WorkView } from './work-view.js';

const NOTICE_MS = 6000;
const YOURS_ARE_DONE = 'You have no other student to mark. Press n again to help with the rest of the class.';

interface Props {
  readonly settings: PageSettings;
  readonly connection: Connection;
}

interface Loaded {
  readonly state: ConnectionState;
  readonly marked: ClassToMark;
  readonly marks: SavedMarks;
}

export function App({ settings, connection }: Props): ComponentChildren {
  const [state, setState] = useState(connection.state);
  useLayoutEffect(() => {
    connection.onChange = setState;
  }, [connection]);
  useWarningOnLeave(state.unsaved.length + state.refused.length > 0);
  if (!state.class || !state.marks) return <p class="quiet empty">{visible(state.failure ?? 'Loading…')}</p>;
  return <Marking settings={settings} connection={connection} state={state} marked={state.class} marks={state.marks} />;
}

function Marking({ settings, connection, state, marked, marks }: Props & Loaded): ComponentChildren {
  const [hideNames, setHideNames] = useState(() => settings.hideNames || recall('hideNames', false));
  const [overlay, setOverlay] = useState<'students' | 'bank' | 'problems' | 'help'>();
  const [notice, setNotice] = useState({ text: '' });
  const say = (text: string): void => setNotice({ text });
  const progress = useMemo(
    () => progressOf(marked, withChanges(marks, state.unsaved, marked)),
    [marked, marks, state.unsaved],
  );
  const works = useMemo(() => (hideNames ? inHiddenOrder(progress.works) : progress.works), [progress, hideNames]);
  const [current, setCurrent] = useOpenWork(works);
  const close = (): void => setOverlay(undefined);
  const open = (next: MarkedWork): void => {
    setCurrent(next);
    say('');
    close();
  };
  useKeys({
    nextOpen({ step }) {
      const next = nextToMark(works, current?.work.key, step);
      if (!next) say(current && current.state !== 'marked' ? 'Only this one is left to mark.' : 'All are marked.');
      else if (current?.mine && !next.mine && notice.text !== YOURS_ARE_DONE) say(YOURS_ARE_DONE);
      else open(next);
    },
    student({ step }) {
      const next = works[(current ? works.indexOf(current) : -1) + step];
      if (next) open(next);
      else say(`This is the ${step === 1 ? 'last' : 'first'} student.`);
    },
    hide() {
      setHideNames(!hideNames);
      remember('hideNames', !hideNames);
    },
    students: () => setOverlay('students'),
    bank: () => setOverlay('bank'),
    problems: () => setOverlay('problems'),
    help: () => setOverlay('help'),
  });
  useEffect(() => {
    const timer = setTimeout(() => notice.text && say(''), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const upcoming = nextToMark(works, current?.work.key, 1)?.work.key;
  useEffect(() => void (upcoming && connection.loadWork(upcoming)), [upcoming, marked]);
  const nameOf = (id: string): string => {
    const found = works.find(({ work }) => work.ids.includes(id));
    return found ? nameToShow(found, hideNames) : hideNames ? 'A student' : id;
  };
  const shared = { progress, rubric: marked.rubric };
  const { problems } = progress;
  return (
    <main>
      <TopBar
        notReady={marked.notReady}
        {...{ works, current, hideNames, state }}
        title={marked.title}
        marker={settings.marker}
      />
      <SaveWarnings state={state} onRetry={() => connection.wake()} onList={() => setOverlay('problems')} />
      {current ? (
        <WorkView
          key={current.work.key}
          {...{ ...shared, connection, hideNames, say }}
          marked={current}
          version={marked.version}
          ownPath={marks.own.path}
        />
      ) : (
        <p class="quiet empty">
          {works.length > 0
            ? 'This student has nothing to mark. Press n for the next one.'
            : 'Nobody has work to mark.'}
        </p>
      )}
      <footer>
        {Object.entries(hintsFor(hideNames)).map(([key, text]) => (
          <KeyButton key={key} hint={key} style="plain" onClick={() => pressKey(key)}>
            {text}
          </KeyButton>
        ))}
        {problems.length > 0 && (
          <KeyButton hint="p" style="bad" onClick={() => setOverlay('problems')}>
            {count(problems.length, 'problem')}
          </KeyButton>
        )}
        <p id="notice" role="status">
          {visible(notice.text)}
        </p>
      </footer>
      {overlay === 'help' && <Help onClose={close} />}
      {overlay === 'bank' && <CommentBank {...shared} send={connection.send} onClose={close} />}
      {overlay === 'problems' && (
        <Problems
          {...{ state, problems, hideNames, nameOf }}
          onClose={() => {
            connection.forgetRefused();
            close();
          }}
        />
      )}
      {overlay === 'students' && (
        <Picker
          title="Students"
          label={'Search by name, id, or a state such as "to mark"'}
          items={works}
          first={current}
          textOf={(each) =>
            [
              nameToShow(each, hideNames),
              hideNames ? '' : each.work.details,
              STATE_NAMES[each.state],
              each.mine ? 'yours' : '',
            ].join(' ')
          }
          show={(each) => (
            <>
              <span class="grow">{nameToShow(each, hideNames)}</span>
              <Tags marked={each} />
            </>
          )}
          onPick={open}
          onClose={close}
        />
      )}
    </main>
  );
}

function hintsFor(hideNames: boolean): Record<string, string> {
  return {
    n: 'next to mark',
    s: 'students',
    c: 'comment on line',
    g: 'general comment',
    '/': 'go to line',
    r: 'next criterion',
    b: 'reusable comments',
    h: hideNames ? 'show names' : 'hide names',
    '?': 'all keys',
  };
}
