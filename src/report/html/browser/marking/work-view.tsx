import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { describeError } from '../../../../core/messages/errors.js';
import { visible } from '../../../../core/text/visible.js';
import type { WorkEvidence } from '../../marking/data.js';
import { nameHider, SHOW_NAMES } from '../../marking/hide-names.js';
import type { Connection } from './connection.js';
import { KeyButton } from './key-button.js';
import { useKeys } from './keys.js';
import { RubricPane } from './rubric-pane.js';
import { SourcePane } from './source-pane.js';
import { TestsPane } from './tests-pane.js';
import type { WorkProps } from './work-props.js';

const RETRY_MS = 2000;

interface Props extends Omit<WorkProps, 'evidence' | 'hider' | 'on' | 'send'> {
  readonly connection: Connection;
  readonly hideNames: boolean;
  /** The version of the class. */
  readonly version: string;
}

/** One work. When a regrade brings other files, the page keeps the old ones until the marker asks for the new. */
export function WorkView({ connection, hideNames, version, ...props }: Props): ComponentChildren {
  const { work } = props.marked;
  const [evidence, setEvidence] = useState<WorkEvidence>();
  const [failure, setFailure] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    let isWanted = true;
    connection.loadWork(work.key).then(
      (loaded) => isWanted && setEvidence((old) => (old && old.files !== loaded.files ? old : loaded)),
      (error: unknown) => {
        setFailure(describeError(error));
        setTimeout(() => isWanted && setAttempt(attempt + 1), RETRY_MS);
      },
    );
    return () => {
      isWanted = false;
    };
  }, [version, attempt]);
  const hider = useMemo(
    () => (hideNames && evidence ? nameHider(work, evidence) : SHOW_NAMES),
    [hideNames, work, evidence],
  );
  if (!evidence) return <p class="quiet empty">{failure && visible(`This student cannot be shown: ${failure}.`)}</p>;
  const loadNewFiles = (): void => {
    setEvidence(undefined);
    setFailure(undefined);
    setAttempt(attempt + 1);
  };
  const on = { student: work.ids[0] ?? '', files: evidence.files };
  return <Panes {...props} evidence={evidence} hider={hider} on={on} send={connection.send} onLoad={loadNewFiles} />;
}

function Panes({ onLoad, ...props }: WorkProps & { onLoad(): void }): ComponentChildren {
  const { marked, rubric, evidence, on, send } = props;
  const criteria = rubric.filter(({ id }) => marked.work.criteria.includes(id));
  const [activeId, setActiveId] = useState(criteria.find(({ id }) => !marked.marks.has(id))?.id);
  const active = criteria.find(({ id }) => id === activeId) ?? criteria[0];
  const isStale = evidence.files !== marked.work.files;
  const confirm = (): void => send({ kind: 'confirm', ...on });
  useKeys(isStale ? { load: onLoad } : marked.outdated ? { confirm } : {});
  return (
    <>
      {isStale && (
        <div class="notice bad" role="alert">
          The class was graded again, and this student now has other files. Changes for the files below are not saved.
          <KeyButton hint="l" onClick={onLoad}>
            Load the new files
          </KeyButton>
        </div>
      )}
      {marked.outdated && !isStale && (
        <div class="notice urgent" role="status">
          These files are newer than some marks or deductions. Change those, or keep them.
          <KeyButton hint="y" onClick={confirm}>
            Keep them
          </KeyButton>
        </div>
      )}
      <div class="panes">
        <SourcePane {...props} criterion={active?.id} />
        <aside>
          {active && <RubricPane {...props} criteria={criteria} active={active} onActivate={setActiveId} />}
          <TestsPane evidence={evidence} hider={props.hider} />
        </aside>
      </div>
    </>
  );
}
