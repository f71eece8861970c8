/** A suite may provide other files, and another driver, for each language. These functions pick the ones that apply. */
import type { SupportFiles } from '../host.js';
import { languageOf } from '../languages/table.js';
import type { Language } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import type { Upload } from '../model/upload.js';
import { assembleProgram } from './assemble.js';
import { plainName } from './names.js';

/** The rules for the language of an upload. Throws a `ReviewError` when that language is not certain. */
export async function rulesForUpload(
  support: SupportFiles,
  rules: UploadRules,
  { id, files, runAsIs, chosenByStaff }: Upload,
): Promise<UploadRules> {
  if (!rules.perLanguage) return rules;
  const languagesOf = (paths: readonly string[]): Language[] =>
    paths.flatMap((path) => languageOf(plainName(path), rules.languages) ?? []);
  const [named] = languagesOf([runAsIs ?? chosenByStaff ?? '']);
  const [first, ...others] = named ? [named] : new Set(languagesOf(files.map(({ path }) => path)));
  const language = others.length > 0 ? (await assembleProgram(support, id, files, rules)).language : first;
  return rulesForLanguage(rules, language);
}

export function rulesForLanguage(rules: UploadRules, language: Language | undefined): UploadRules {
  const { perLanguage, ...common } = rules;
  return perLanguage && language ? { ...common, languages: [language], ...perLanguage.get(language.id) } : common;
}
