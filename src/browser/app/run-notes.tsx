/** What is said about a run as a whole, whether it was on the tests or on the student's own input. */
import type { ComponentChildren } from 'preact';
import { sayReason } from '../../core/messages/reasons.js';
import { sayRepair } from '../../core/messages/repairs.js';
import { resultsByExercise } from '../../core/model/exercises.js';
import type { NamedFile } from '../../core/model/program.js';
import { sameBytes } from '../../core/text/bytes.js';
import { useLocale } from '../../report/html/views/locale.js';
import { Prose } from '../../report/html/views/text.js';
import { useMessages } from './page.js';
import type { RunProps } from './run-props.js';

/** Why a run has no results, if it has none. */
export function Obstacle({ state }: Pick<RunProps, 'state'>): ComponentChildren {
  const m = useMessages();
  const locale = useLocale();
  const result = state.phase === 'done' ? state.checked.result : undefined;
  const reason = result?.status === 'needs-review' && result.reason;
  const review = reason && sayReason(reason, m.yourFiles, locale) + ('files' in reason ? `\n${m.tidyFiles}` : '');
  const text = state.phase === 'empty' ? m.empty : state.phase === 'failed' ? m.failed(state.detail) : review;
  return (
    text && (
      <div class="notice warning">
        <Prose text={text} />
      </div>
    )
  );
}

/** Says when the results are not about the code that the student sees. */
export function FileRemarks({ state, work }: Omit<RunProps, 'content'>): ComponentChildren {
  const m = useMessages();
  const locale = useLocale();
  const checked = state.phase === 'done' ? state.checked : undefined;
  const unused = checked ? resultsByExercise(checked.result).flatMap(({ unusedPrograms = [] }) => unusedPrograms) : [];
  const remarks = [
    ...new Set(checked?.repairs.map((repair) => sayRepair(repair, locale))),
    ...(unused.length > 0 ? [m.unused(unused.join(', '))] : []),
  ];
  return (
    <>
      {isOutdated({ state, work }) && <p class="notice">{m.changed}</p>}
      {remarks.length > 0 && (
        <div class="notice">
          <Prose text={remarks.join('\n')} />
        </div>
      )}
    </>
  );
}

export function isOutdated({ state: { files, tests }, work: { toHandIn } }: Omit<RunProps, 'content'>): boolean {
  const isSame = ({ path, content }: NamedFile, at: number): boolean =>
    toHandIn[at]?.path === path && sameBytes(toHandIn[at].content, content);
  return files !== undefined && tests.length > 0 && !(files.length === toHandIn.length && files.every(isSame));
}
