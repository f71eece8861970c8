import { basename, join, parse } from 'node:path';
import { listFolder, statOf } from '../files/read.js';
import { type ProgramRules, readProgram } from '../languages/program.js';
import { translate } from '../messages/catalogue.js';
import { InputError } from '../messages/errors.js';
import { fileMessages } from '../messages/files.js';
import type { Program } from '../model/program.js';

export interface Submission {
  readonly id: string;
  /** Throws an InputError when a person must look at it. */
  read(): Program;
}

/** Each source is a folder whose entries are submissions, or one submission's file. */
export function findSubmissions(sources: readonly string[], rules: ProgramRules): Submission[] {
  const pathsById = new Map<string, string[]>();
  for (const path of sources.flatMap(entriesOf)) {
    const id = (statOf(path)?.isDirectory() ? basename(path) : parse(path).name).normalize('NFC');
    pathsById.set(id, [...(pathsById.get(id) ?? []), path]);
  }
  if (pathsById.size === 0) throw new InputError(`${sources.join(', ')}: no submissions here`);
  return [...pathsById].map(([id, paths]) => ({
    id,
    read() {
      const [only] = paths;
      if (!only || paths.length > 1) throw new InputError(`several submissions have this id: ${paths.join(', ')}`);
      return readProgram(only, rules);
    },
  }));
}

function entriesOf(source: string): string[] {
  const stats = statOf(source);
  if (!stats) throw new InputError(translate(fileMessages, (m) => m.notFound(source)));
  if (!stats.isDirectory()) return [source];
  return listFolder(source)
    .filter((entry) => !entry.isSymbolicLink())
    .map((entry) => join(source, entry.name));
}
