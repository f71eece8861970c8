import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Locale } from '../../core/messages/catalogue.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import { toText } from '../../core/text/bytes.js';
import { cleanText } from '../../core/text/encoding.js';
import { fileNameOf } from '../../core/text/path.js';
import { visible } from '../../core/text/visible.js';
import { useLocale } from '../../report/html/views/locale.js';
import { download } from '../work/download.js';
import { isImage, Markdown } from './markdown.js';
import { useMessages } from './page.js';

const MARKDOWN = /\.(md|markdown)$/i;
const SHOWN = /\.(md|markdown|txt)$/i;

/** The language in a name such as `statement.pt-BR.md`. */
const LANGUAGE_MARK = /\.(en|pt)([-_]\w\w)?(?=\.\w+$)/i;

/** The statement of the whole assignment, and that of each exercise. */
export function statementsOf(suite: Suite): { readonly title?: string; readonly files: readonly NamedFile[] }[] {
  const own = (suite.exercises ?? []).map(({ title, exercise, statement }) => ({
    title: title ?? exercise.id,
    files: statement,
  }));
  return [{ files: suite.statement }, ...own].filter(({ files }) => files.length > 0);
}

export function Statement({ suite }: { suite: Suite }): ComponentChildren {
  const locale = useLocale();
  const m = useMessages();
  // The page is drawn again at each key that the student presses.
  return useMemo(
    () => (
      <section class="pane statement" aria-labelledby="statement-title">
        <h2 id="statement-title">{m.statement}</h2>
        {statementsOf(suite).map(({ title, files }) => (
          <div key={title}>
            {title && <h3 class="exercise">{visible(title)}</h3>}
            {inLanguage(files, locale).map((file) => (
              <StatementFile file={file} files={files} key={file.path} />
            ))}
          </div>
        ))}
      </section>
    ),
    [suite, locale, m],
  );
}

/** A file that a page cannot show, such as a PDF, can be downloaded. */
function StatementFile({ file, files }: { file: NamedFile; files: readonly NamedFile[] }): ComponentChildren {
  const m = useMessages();
  const textOf = ({ content }: NamedFile): string => toText(cleanText(content));
  if (MARKDOWN.test(file.path)) return <Markdown text={textOf(file)} files={files} />;
  if (SHOWN.test(file.path)) return <pre class="prose">{textOf(file)}</pre>;
  const name = fileNameOf(file.path);
  if (isImage(file) && files.some((other) => MARKDOWN.test(other.path) && textOf(other).includes(name))) return null;
  return (
    <p>
      <button type="button" onClick={() => download(file)}>
        {m.download(visible(name))}
      </button>
    </p>
  );
}

/** Of the files whose names differ only in their language, keeps the one that fits best. */
function inLanguage(files: readonly NamedFile[], locale: Locale): NamedFile[] {
  const rank = ({ path }: NamedFile): number => {
    const language = LANGUAGE_MARK.exec(path)?.[1]?.toLowerCase();
    return language === undefined ? 1 : locale.startsWith(language) ? 0 : 2;
  };
  const bareName = ({ path }: NamedFile): string => path.replace(LANGUAGE_MARK, '');
  return files.filter((file) => !files.some((other) => bareName(other) === bareName(file) && rank(other) < rank(file)));
}
