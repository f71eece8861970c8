/** The refusal to replace the grades of one suite with those of another. */
import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Grading } from '../store/grading.js';
import { lastUndamagedGrading } from '../store/gradings.js';
import { shownPath } from '../suite/tree.js';

type NamedSuite = Pick<SuiteDraft, 'name' | 'path'>;

export function otherSuiteError(out: string, { results, suitePath }: Grading, suite: NamedSuite): InputError {
  const other = `"${results.suite.name}" (${shownPath(suitePath)})`;
  const folder = folderFor(suite, dirname(out));
  const typed = /^[\p{L}\p{N}_./\\:+-]+$/u.test(folder) ? folder : `"${folder}"`;
  return new InputError(`${out} holds the grades of another suite, ${other}. Give this one its own: --out ${typed}`);
}

/** A folder in `parent` that is new, or already holds this suite's grades. For `lab2/tests`, it is `lab2-tests`. */
function folderFor({ name, path }: NamedSuite, parent: string): string {
  const above = dirname(path)
    .split(sep)
    .findLast((part) => part !== name);
  const longName = `${above}-${name}`.replace(/[^\p{L}\p{N}_.]+/gu, '-').replace(/^[-.]+/, '');
  for (let attempt = 0; ; attempt++) {
    const folder = join(parent, [name, longName][attempt] ?? `${longName}-${attempt}`);
    if (!existsSync(folder) || lastUndamagedGrading(folder)?.grading.suitePath === path) return folder;
  }
}
