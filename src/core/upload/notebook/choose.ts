import type { SupportFiles } from '../../host.js';
import { ReviewError } from '../../messages/reasons.js';
import type { UploadRules } from '../../model/suite.js';
import type { Choice, Repair, Upload } from '../../model/upload.js';
import { isOtherExercise } from '../names.js';
import { convertNotebooks } from './convert.js';

type Choose = (support: SupportFiles, rules: UploadRules, upload: Upload) => Promise<Choice>;

/** Lets `choose` find the program among the converted files. What people read then names the notebooks again. */
export async function chooseWithNotebooks(
  support: SupportFiles,
  given: UploadRules,
  original: Upload,
  choose: Choose,
): Promise<Choice> {
  const { upload, rules, converted, unused, modules } = await convertNotebooks(support, given, original);
  const uploaded = (path: string): string => converted.find(({ file }) => file.path === path)?.original.path ?? path;
  const choice = await choose(support, rules, upload).catch((error) => {
    if (!(error instanceof ReviewError)) throw error;
    const reason = { ...error.reason };
    if ('files' in reason) reason.files = reason.files.map(uploaded);
    if ('path' in reason) reason.path = uploaded(reason.path);
    throw new ReviewError(upload.id, reason);
  });
  const notebooks = [...choice.uploadedAs].flatMap(([path, from]) => {
    const notebook = converted.find(({ file }) => file.path === from);
    const isUsed = notebook && !choice.unusedPrograms.includes(from);
    return isUsed ? { ...notebook.script, path, uploadedAs: notebook.original.path } : [];
  });
  const renamed = (repair: Repair): Repair => {
    if (repair.kind === 'renamed') return { ...repair, from: uploaded(repair.from) };
    return repair.kind === 'chosen-by-staff' ? { ...repair, path: uploaded(repair.path) } : repair;
  };
  const rivals = unused.filter((path) => !isOtherExercise(path, choice.program.entry));
  return {
    program: choice.program,
    repairs: choice.repairs.map(renamed),
    uploadedAs: new Map([...choice.uploadedAs].map(([path, from]) => [path, uploaded(from)])),
    unusedPrograms: [...choice.unusedPrograms.map(uploaded), ...unused],
    rivals: [...choice.rivals.map(uploaded), ...rivals],
    unreadCode: [...choice.unreadCode.filter((path) => !rivals.includes(path)), ...modules],
    ...(original.chosenByStaff === undefined && { notebooks }),
  };
}
