/** What a package asks of submissions: the allowed languages, and the files under `include/`. */
import { join } from 'node:path';
import type { Language, NamedFile } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import { overlay } from '../../core/upload/files.js';
import { namesIn, PROBLEM_FILE, type Problem, refusal } from './problem.js';
import { defaultEntry, languageFor, PACKAGE_LANGUAGES, programFiles } from './programs.js';

export function readRules(problem: Problem): Pick<Suite, 'languages' | 'provide' | 'entry' | 'perLanguage'> {
  const { root, settings, reader } = problem;
  const codes = settings.languages ?? ['all'];
  const allowed = codes.includes('all') ? PACKAGE_LANGUAGES : codes.flatMap((code) => languageFor(code) ?? []);
  if (allowed.length === 0) throw refusal(join(root, PROBLEM_FILE), 'allows no language that aval has');
  const include = join(root, 'include');
  const folders = new Map<Language | string, NamedFile[]>(
    namesIn(problem, include)
      .filter((code) => reader.tree.kindOf(join(include, code)) === 'folder')
      .map((code) => [languageFor(code) ?? code, programFiles(problem, join(include, code))]),
  );
  const common = folders.get('default') ?? [];
  const all = allowed.map((language) => {
    const provide = overlay(common, folders.get(language) ?? []);
    return { language, provide, entry: defaultEntry(provide, [language]) };
  });
  // A driver calls the submission's functions. In a language that has no files here, correct work would score 0.
  const hasDriver = [...folders.values()].some((files) => defaultEntry(files, PACKAGE_LANGUAGES));
  const usable = all.filter(({ language, entry }) => !hasDriver || entry || folders.has(language));
  const languages = usable.map(({ language }) => language);
  const [first, second] = usable;
  if (!first) throw refusal(include, 'has a main file, but not for a language that both the package and aval allow');
  if (usable.length < all.length)
    reader.warn(include, `has a main file, so only ${languages.map(({ title }) => title).join(', ')} may be used`);
  if (!second) return { languages, provide: first.provide, entry: first.entry };
  const special = usable.filter(({ language, entry }) => entry || folders.has(language));
  const perLanguage = new Map(special.map(({ language, ...own }) => [language.id, own]));
  return { languages, provide: common, ...(perLanguage.size > 0 && { perLanguage }) };
}
