import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sayByKind } from '../../core/messages/catalogue.js';
import type { NamedFile } from '../../core/model/program.js';
import { NOTEBOOK_NAME } from '../../core/source/cells.js';
import { toUtf8 } from '../../core/text/encoding.js';
import { visible } from '../../core/text/visible.js';
import { useWarningOnLeave } from '../../report/html/browser/marking/use-warning-on-leave.js';
import { useLocale } from '../../report/html/views/locale.js';
import { fileNoteMessages } from '../messages/files.js';
import { downloadAll, downloadName } from '../work/download.js';
import { Editor } from './editor.js';
import { useMessages } from './page.js';
import type { Notice, Work } from './use-work.js';

type Props = { work: Work; assignment: string };

/** The student's files, with the editor. */
export function CodePane({ work, open, assignment }: Props & { open: NamedFile }): ComponentChildren {
  const m = useMessages();
  const chooser = useRef<HTMLInputElement>(null);
  const pane = useRef<HTMLElement>(null);
  // A button of the notice disappears when it is pressed. The editor gets the focus once it shows the new files.
  const [presses, setPresses] = useState(0);
  useLayoutEffect(() => {
    if (presses > 0) (pane.current?.querySelector<HTMLElement>('.cm-content') ?? pane.current)?.focus();
  }, [presses]);
  useWarningOnLeave(work.storage === 'failed');
  const unshown = NOTEBOOK_NAME.test(open.path) ? m.notebook : toUtf8(open.content).encoding === 'binary' && m.notText;
  return (
    <section class="pane" id="code" tabIndex={-1} aria-labelledby="code-title" ref={pane}>
      <div class="bar">
        <h2 id="code-title">{m.code}</h2>
        <button type="button" class="plain" onClick={work.erase}>
          {m.erase}
        </button>
        <button type="button" onClick={() => chooser.current?.click()}>
          {m.open}
        </button>
        <DownloadButton work={work} assignment={assignment} />
        <input
          type="file"
          multiple
          hidden
          ref={chooser}
          onChange={({ currentTarget: input }) => {
            void work.add([...(input.files ?? [])]);
            // The student will choose the same file again after changing it.
            input.value = '';
          }}
        />
      </div>
      <div role="status">
        {work.notice && <NoticeView notice={work.notice} work={work} onAction={() => setPresses(presses + 1)} />}
      </div>
      {work.storage === 'failed' && (
        <p class="notice warning" role="alert">
          {m.notSaved}
        </p>
      )}
      <FileTabs work={work} />
      {unshown ? <p class="no-editor">{unshown}</p> : <Editor file={open} target={work.target} onEdit={work.edit} />}
      <p class="bar quiet small">
        <span id="editor-keys">{!unshown && m.editorKeys}</span>
        <span>{work.storage === 'saved' && `✓ ${m.saved}`}</span>
      </p>
    </section>
  );
}

export function DownloadButton({ work, assignment }: Props): ComponentChildren {
  const files = work.toHandIn.length > 0 ? work.toHandIn : work.files;
  return (
    <button type="button" onClick={() => downloadAll(files, assignment)}>
      {useMessages().download(visible(downloadName(files, assignment)))}
    </button>
  );
}

function FileTabs({ work }: Pick<Props, 'work'>): ComponentChildren {
  const m = useMessages();
  return (
    <ul class="file-tabs" aria-label={m.files}>
      {work.files.map(({ path }) => (
        <li key={path}>
          <button type="button" aria-current={path === work.open?.path} onClick={() => work.show(path)}>
            {visible(path)}
          </button>
          {work.canRemove(path) && (
            <button type="button" aria-label={m.remove(visible(path))} onClick={() => work.remove(path)}>
              ×
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

type NoticeProps = { notice: Notice; work: Work; onAction: () => void };

function NoticeView({ notice, work, onAction }: NoticeProps): ComponentChildren {
  const m = useMessages();
  const notes = fileNoteMessages[useLocale()];
  const lines =
    notice.kind === 'added'
      ? notice.notes.map((note) => sayByKind(notes, note))
      : [notice.kind === 'removed' ? m.removed(notice.path) : m[notice.kind]];
  const isWarning =
    notice.kind === 'added'
      ? notice.notes.some(({ kind }) => kind !== 'opened')
      : notice.kind === 'damaged' || notice.kind === 'newer';
  const action = notice.kind === 'newer' ? 'copyNewer' : notice.before && 'undo';
  return (
    <div class={isWarning ? 'notice warning' : 'notice'}>
      <p class="prose">{lines.map(visible).join('\n')}</p>
      {action && (
        <button
          type="button"
          onClick={() => {
            work[action]();
            onAction();
          }}
        >
          {m[action]}
        </button>
      )}
      <button type="button" class="plain" aria-label={m.close} onClick={work.closeNotice}>
        ×
      </button>
    </div>
  );
}
