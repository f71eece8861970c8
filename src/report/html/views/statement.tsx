import type { ComponentChildren } from 'preact';
import type { Locale } from '../../../core/messages/catalogue.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Suite } from '../../../core/model/suite.js';
import { toText } from '../../../core/text/bytes.js';
import { cleanText } from '../../../core/text/encoding.js';
import { fileNameOf } from '../../../core/text/path.js';
import { visible } from '../../../core/text/visible.js';
import { useLocale } from './locale.js';
import { isImage, Markdown } from './markdown.js';

type WithStatements = Pick<Suite, 'statement' | 'exercises'>;

/** Shows a way to download a file that a page cannot show, such as a PDF. */
type Offer = (file: NamedFile, name: string) => ComponentChildren;

const MARKDOWN = /\.(md|markdown)$/i;
const SHOWN = /\.(md|markdown|txt)$/i;

/** The language in a name such as `statement.pt-BR.md`. */
const LANGUAGE_MARK = /\.(en|pt)([-_]\w\w)?(?=\.\w+$)/i;

/** The statement of the whole assignment, and that of each exercise. */
export function statementsOf(
  suite: WithStatements,
): { readonly title?: string; readonly files: readonly NamedFile[] }[] {
  const own = (suite.exercises ?? []).map(({ title, exercise, statement }) => ({
    title: title ?? exercise.id,
    files: statement,
  }));
  return [{ files: suite.statement }, ...own].filter(({ files }) => files.length > 0);
}

export function Statements({ suite, offer }: { suite: WithStatements; offer: Offer }): ComponentChildren {
  const locale = useLocale();
  return statementsOf(suite).map(({ title, files }) => (
    <div key={title}>
      {title && <h3 class="exercise">{visible(title)}</h3>}
      {inLanguage(files, locale).map((file) => (
        <StatementFile file={file} files={files} offer={offer} key={file.path} />
      ))}
    </div>
  ));
}

function StatementFile({
  file,
  files,
  offer,
}: {
  file: NamedFile;
  files: readonly NamedFile[];
  offer: Offer;
}): ComponentChildren {
  const textOf = ({ content }: NamedFile): string => toText(cleanText(content));
  if (MARKDOWN.test(file.path)) return <Markdown text={textOf(file)} files={files} />;
  if (SHOWN.test(file.path)) return <pre class="prose">{textOf(file)}</pre>;
  const name = fileNameOf(file.path);
  if (isImage(file) && files.some((other) => MARKDOWN.test(other.path) && textOf(other).includes(name))) return null;
  return <p>{offer(file, visible(name))}</p>;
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
