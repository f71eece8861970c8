import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatSize } from '../../../../core/messages/numbers.js';
import { visible } from '../../../../core/text/visible.js';
import { codeOf, sourceLines } from '../../../../marks/commented-lines.js';
import { highlight } from '../../marking/highlight.js';
import { type Row, rowsOf, type ShownComment } from '../../marking/rows.js';
import { CommentView } from './comment.js';
import { Prompt } from './dialog.js';
import { KeyButton, keepFocus } from './key-button.js';
import { useKeys } from './keys.js';
import { useComments } from './use-comments.js';
import type { WorkProps } from './work-props.js';

const PAGE_ROWS = 20;

/** The student's files, with a cursor that moves over lines and comments. */
export function SourcePane(props: WorkProps & { criterion?: string }): ComponentChildren {
  const { marked, evidence, rubric, hider, say } = props;
  const { sources } = evidence;
  const [fileAt, setFileAt] = useState(0);
  const [cursor, setCursor] = useState<{ line: number; id?: string }>({ line: 1 });
  const [search, setSearch] = useState({ open: false, text: '' });
  const pane = useRef<HTMLDivElement>(null);
  const { path = '', text, bytes = 0 } = sources[fileAt] ?? {};
  const lines = useMemo(() => (text === undefined ? [] : sourceLines(text)), [text]);
  // Preact skips an element that it has already rendered, which keeps the cursor fast in a long file.
  const code = useMemo(() => codeElements(path, text), [path, text]);
  const rows = useMemo(() => rowsOf(sources, path, marked.comments), [sources, path, marked.comments]);
  const row =
    rows.find(({ comment }) => comment && comment.id === cursor.id) ??
    rows.find(({ line }) => line >= cursor.line) ??
    rows.at(-1);
  const at = row ? rows.indexOf(row) : 0;
  const moveTo = (target: Row | undefined): void => target && setCursor({ line: target.line, id: target.comment?.id });
  const moveBy = (step: number): void => moveTo(rows[Math.max(0, Math.min(rows.length - 1, at + step))]);
  const openFile = (index: number): void => {
    setFileAt((index + sources.length) % sources.length);
    setCursor({ line: 1 });
  };
  const placeOf = (line: number) => ({ file: path, line, code: codeOf(lines[line - 1] ?? '') });
  const comments = useComments(props, placeOf, (id, line) => setCursor({ line, id }));
  // On a line, these keys take the first comment under it.
  const selected = row?.comment ? row : rows.find(({ line, comment }) => comment && line === row?.line);
  const orSay = (act: (row: Row) => void) => () => (selected ? act(selected) : say('Move to a comment first.'));
  useKeys({
    row: ({ step }) => moveBy(step),
    page: ({ step }) => moveBy(step * PAGE_ROWS),
    end: ({ step }) => moveBy(step * rows.length),
    file: ({ step }) => (sources.length > 1 ? openFile(fileAt + step) : say('This student has only one file.')),
    find: () => setSearch({ ...search, open: true }),
    back: () => pane.current?.focus(),
    comment: () => comments.write(row?.line ?? 0),
    general: () => comments.write(0),
    edit: orSay(comments.edit),
    remove: orSay(comments.remove),
    undo: comments.undo,
  });
  useLayoutEffect(
    () => void pane.current?.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' }),
    [cursor, row?.comment?.id],
  );
  const find = (typed: string): string | undefined => {
    const wanted = typed.trim().toLowerCase() || search.text;
    const matches = (each: string, index: number): boolean =>
      /^\d+$/.test(wanted) ? index + 1 === Number(wanted) : each.toLowerCase().includes(wanted);
    const found = lines.flatMap((each, index) => (matches(each, index) ? [index + 1] : []));
    const line = found.find((each) => each > (row?.line ?? 0)) ?? found[0];
    if (!line) return 'This file has no such line.';
    setSearch({ open: false, text: wanted });
    setCursor({ line });
    return undefined;
  };
  const notesOn = ({ place, reusable, marker, files }: ShownComment, line: number): string[] => [
    ...(line > 0
      ? []
      : [place ? `was at ${hider.path(place.file)}:${place.line}, "${place.code}"` : 'general comment']),
    ...(reusable ? ['reusable'] : []),
    marker,
    ...(files === marked.work.files ? [] : ['written for earlier files']),
  ];
  return (
    <div class="source-pane">
      <nav aria-label="Files">
        {sources.map((file, index) => {
          const { length } = marked.comments.filter(({ place }) => place?.file === file.path);
          return (
            <button
              type="button"
              key={file.path}
              aria-current={index === fileAt}
              onClick={() => openFile(index)}
              onMouseDown={keepFocus}
            >
              {visible(hider.path(file.path))} {length > 0 && <span class="tag">{length}</span>}
            </button>
          );
        })}
        {sources.length > 1 && (
          <KeyButton hint="o" style="plain" onClick={() => openFile(fileAt + 1)}>
            next file
          </KeyButton>
        )}
      </nav>
      <div id="code" ref={pane} tabIndex={-1}>
        {rows.map((each) => {
          const { line, comment } = each;
          const style = `${comment ? 'comment' : 'line'}${each === row ? ' cursor' : ''}`;
          return (
            // biome-ignore lint/a11y: the arrow keys move the cursor too
            <div key={comment ? `${comment.origin} ${comment.id}` : line} class={style} onClick={() => moveTo(each)}>
              {comment ? (
                <>
                  <CommentView comment={comment} rubric={rubric} notes={notesOn(comment, line)} />
                  <KeyButton hint="e" style="plain" onClick={() => comments.edit(each)}>
                    edit
                  </KeyButton>
                  <KeyButton hint="d" style="plain" onClick={() => comments.remove(each)}>
                    delete
                  </KeyButton>
                </>
              ) : (
                code[line - 1]
              )}
              {!comment && each === row && (
                <KeyButton hint="c" style="plain" onClick={() => comments.write(line)}>
                  comment
                </KeyButton>
              )}
            </div>
          );
        })}
        {text === undefined && (
          <p class="quiet empty">This file is not text, or is too long to show ({formatSize(bytes, 'en')}).</p>
        )}
      </div>
      {comments.editor}
      {search.open && (
        <Prompt
          title="Go to a line"
          label={`Its number, or some of its text${search.text && `. Leave it empty for "${search.text}" again`}`}
          initial=""
          onAnswer={find}
          onClose={() => setSearch((old) => ({ ...old, open: false }))}
        />
      )}
    </div>
  );
}

function codeElements(path: string, text: string | undefined): ComponentChildren[] {
  return (text === undefined ? [] : highlight(path, text)).map((tokens, at) => (
    <code key={at} data-line={at + 1}>
      {tokens.map(({ text, style }) => (style ? <span class={style}>{text}</span> : text))}
    </code>
  ));
}
