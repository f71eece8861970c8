import { LANGUAGES } from '../../core/languages/table.js';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { NOTEBOOK_NAME } from '../../core/source/cells.js';
import type { CodeFile } from '../../insights/similarity/model.js';
import { SUPPORT } from '../../node/files/package.js';
import { type Code, codeIn } from './code.js';

/** Like `codeIn`, with a Python file in the place of each notebook. */
export async function codeWithNotebooks(all: readonly NamedFile[]): Promise<Code> {
  const files = all.filter(({ path }) => !NOTEBOOK_NAME.test(path));
  const reasons: string[] = [];
  for (const notebook of all.filter(({ path }) => NOTEBOOK_NAME.test(path))) {
    const { convertNotebooks } = await import('../../core/upload/notebook/convert.js');
    try {
      const { upload } = await convertNotebooks(SUPPORT, { languages: LANGUAGES }, { id: '', files: [notebook] });
      files.push(...upload.files);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reasons.push(`${notebook.path}: not a Python notebook that can be read`);
    }
  }
  const code = codeIn(files);
  return { ...code, reasons: reasons.length > 0 && code.files.length === 0 ? reasons : [...reasons, ...code.reasons] };
}

/** Each file has its own limit of size, because starter code may come from several places. */
export async function starterCodeIn(files: readonly NamedFile[]): Promise<CodeFile[]> {
  const code: CodeFile[] = [];
  for (const file of files) code.push(...(await codeWithNotebooks([file])).files);
  return code;
}
