import { everySetting, type Place, quote } from '../core/format/stated.js';
import { alwaysRebuilding } from '../core/languages/make.js';
import { LANGUAGES } from '../core/languages/table.js';
import type { Language } from '../core/model/program.js';
import { suggest } from '../core/text/suggest.js';
import type { SuiteLayers } from './layers.js';
import type { LanguageSettings } from './schema.js';

interface SuiteLanguages {
  /** What students may use. */
  readonly allowed: readonly Language[];
  /**
   * For the reference and the solutions. They may use any language, and are built with the same settings as
   * submissions.
   */
  readonly forSolutions: readonly Language[];
  /** For generators, validators, checkers and interactors. A course's strict compiler flags do not apply to them. */
  readonly forTools: readonly Language[];
}

const ALIASES = new Map(Object.entries({ 'c++': 'cpp', js: 'javascript', node: 'javascript', py: 'python' }));

/**
 * If `languages` is a map, it adds to the languages of the base file. If it is a list, only the listed languages are
 * allowed, and they keep their settings from the base file.
 */
export function readLanguages(layers: SuiteLayers): SuiteLanguages {
  const stated = new Map<string, { settings: LanguageSettings; place: Place }>();
  let allowedIds: string[] | undefined;
  for (const { value, place } of everySetting(layers, 'languages')) {
    const entries = Array.isArray(value)
      ? value.map((id, index) => ({ id, settings: null, place: place.at(index) }))
      : Object.entries(value).map(([id, settings]) => ({ id, settings, place: place.at(id) }));
    for (const { id, settings, place } of entries) {
      stated.set(id, { settings: { ...stated.get(id)?.settings, ...settings }, place });
    }
    allowedIds = [...(Array.isArray(value) ? [] : (allowedIds ?? [])), ...entries.map(({ id }) => id)];
    if (allowedIds.length === 0 && !place.isFaulty())
      place.report('no language is allowed', 'name one, or remove this key');
  }
  const defined = [...stated].flatMap(([id, { settings, place }]) => defineLanguage(id, settings, place) ?? []);
  const allowed = allowedIds ? defined.filter(({ id }) => allowedIds.includes(id)) : LANGUAGES;
  for (const language of allowed) {
    const first = allowed.find((other) => other.extensions.some((each) => language.extensions.includes(each)));
    if (first === undefined || first === language) continue;
    stated.get(language.id)?.place.reportKey(`${language.id} and ${first.id} share an extension`, 'keep one of them');
  }
  return { allowed, forSolutions: [...allowed, ...defined, ...LANGUAGES], forTools: [...LANGUAGES, ...defined] };
}

function defineLanguage(id: string, settings: LanguageSettings, place: Place): Language | undefined {
  const known = LANGUAGES.find((language) => language.id === id);
  const { extensions, run } = { ...known, ...settings };
  if (extensions && run) {
    // A build command from the suite replaces the built-in syntax check. Unlike that check, it may create files.
    const { syntaxCheckFiles, ...base } = known ?? { syntaxCheckFiles: undefined };
    const check = syntaxCheckFiles && !settings.build && { syntaxCheckFiles };
    const own = { ...settings, ...(settings.build && { build: alwaysRebuilding(settings.build) }) };
    const language: Language = { id, title: id, flags: [], libs: [], ...base, ...check, ...own, extensions, run };
    for (const key of ['flags', 'libs'] as const) {
      const isUsed = [...(language.build ?? []), ...run].some((word) => word.includes(`{${key}}`));
      if (isUsed || !settings[key]?.length) continue;
      place.at(key).reportKey(`"${key}" would have no effect`, `no command of ${id} has {${key}} in it`);
    }
    return language;
  }
  if (place.at('extensions').isFaulty() || place.at('run').isFaulty()) return undefined;
  const ids = LANGUAGES.map((language) => language.id);
  const near = ALIASES.get(id.toLowerCase()) ?? suggest(id, ids);
  const advice = `a new language needs "extensions" and "run"; the built-in ones are ${ids.join(', ')}`;
  place.reportKey(`unknown language ${quote(id)}`, near && !extensions && !run ? `did you mean "${near}"?` : advice);
  return undefined;
}
