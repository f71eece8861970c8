import { field, quote, type Stated, setting } from '../core/format/stated.js';
import type { Language } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import type { SuiteLayers } from './layers.js';
import { readFiles, workingName } from './paths.js';
import type { SuiteReader } from './reader.js';

/** The entry and the files that are added to each program: those of the whole suite, and those of single languages. */
export function readProvided(
  reader: SuiteReader,
  layers: SuiteLayers,
  languages: readonly Language[],
): Pick<Suite, 'entry' | 'provide' | 'perLanguage'> {
  const nameOf = (stated?: Stated<string>): string | undefined => stated && workingName(stated.value, stated.place);
  const entry = nameOf(setting(layers, 'entry'));
  const provide = readFiles(reader, setting(layers, 'provide'), 'raw');
  const stated = setting(layers, 'perLanguage');
  if (!stated) return { entry, provide };
  const ids = languages.map(({ id }) => id);
  const perLanguage = Object.entries(stated.value).map(([id, value]) => {
    const own = { ...stated, value, place: stated.place.at(id) };
    if (!ids.includes(id))
      own.place.reportKey(`${quote(id)} is not a language of this suite`, `its languages are ${ids.join(', ')}`);
    const files = value.provide ? readFiles(reader, field(own, 'provide'), 'raw') : provide;
    return [id, { entry: nameOf(field(own, 'entry')) ?? entry, provide: files }] as const;
  });
  return { entry, provide, perLanguage: new Map(perLanguage) };
}
