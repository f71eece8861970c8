import { type ComponentChildren, Fragment } from 'preact';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { formatSize } from '../../../core/messages/numbers.js';
import type { SourcePlace } from '../../../core/model/finding.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import type { ShownComment } from '../../marker-comments.js';
import type { SourceFile } from '../class-data.js';
import { Comment } from './comment.js';
import { useLocale } from './locale.js';

interface Props {
  readonly files: readonly SourceFile[];
  readonly entries: readonly string[];
  /** Whether the first file is expanded at the start. */
  readonly openFirst?: boolean;
  /** A line to mark. */
  readonly place?: SourcePlace;
  /** In order of line. A file that has some is expanded. */
  readonly comments?: readonly ShownComment[];
}

type SourceProps = { text: string; marked?: number; comments: readonly ShownComment[] };
type RangeProps = { lines: readonly string[]; from: number; to: number; marked?: number };

export function Files({ files, entries, openFirst, place, comments = [] }: Props): ComponentChildren {
  const locale = useLocale();
  const m = feedbackMessages[locale];
  const commentsIn = (path: string): ShownComment[] =>
    comments.filter((each) => each.line && each.place?.file === path);
  return files.map(({ path, bytes, text }, at) => (
    <details
      class="card"
      open={place ? place.file === path : (openFirst && at === 0) || commentsIn(path).length > 0}
      key={path}
    >
      <summary>
        <code>{visible(path)}</code>{' '}
        <span class="quiet">
          {formatSize(bytes, locale)}
          {files.length > entries.length && entries.includes(path) && ` · ${m.entry}`}
        </span>
      </summary>
      {text === undefined ? (
        <p class="quiet">{m.notShown}</p>
      ) : (
        <CommentedSource
          text={text}
          comments={commentsIn(path)}
          marked={place?.file === path ? place.line : undefined}
        />
      )}
    </details>
  ));
}

/** The code is cut after each line that has comments. */
function CommentedSource({ text, marked, comments }: SourceProps): ComponentChildren {
  const lines = visibleLines(text).map((line) => `${line}\n`);
  const ends = [...new Set([...comments.flatMap(({ line }) => line ?? []), lines.length])];
  return ends.map((end, at) => (
    <Fragment key={end}>
      <Source lines={lines} from={ends[at - 1] ?? 0} to={end} marked={marked} />
      {comments.map((comment) => comment.line === end && <Comment {...comment} key={comment} />)}
    </Fragment>
  ));
}

function Source({ lines: all, from, to, marked = 0 }: RangeProps): ComponentChildren {
  const lines = all.slice(from, to);
  const markedAt = marked > from && marked <= to ? marked - from : 0;
  const numberOf = (at: number): string => String(from + at + 1).padStart(String(all.length).length);
  return (
    <pre class="source">
      <span aria-hidden="true">
        {lines.map((_, at) => `${at + 1 === markedAt ? '▶ ' : ''}${numberOf(at)}\n`).join('')}
      </span>
      <code>
        {lines.slice(0, Math.max(0, markedAt - 1)).join('')}
        {markedAt > 0 && <mark>{lines[markedAt - 1]}</mark>}
        {lines.slice(markedAt).join('')}
      </code>
    </pre>
  );
}
