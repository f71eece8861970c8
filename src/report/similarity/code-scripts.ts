/** The folder `similar/`, from which the class page loads the code of a pair. A file's name is a hash of its content. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../node/files/fingerprint.js';
import { writeAtomically } from '../../node/files/write.js';
import { namesIn } from '../../store/stored-file.js';
import type { PairedCode } from './paired-code.js';
import type { SimilaritySummary } from './summary.js';

type Scripts = SimilaritySummary['scripts'];

/** A process that was killed may have left a file with a number after its name. */
const SCRIPT_NAME = /^[0-9a-f]{24}\.js(\.\d+)?$/;

export function writeCodeScripts(out: string, code: ReadonlyMap<string, PairedCode>): Scripts {
  return [...code].map(([id, own]) => {
    const json = JSON.stringify(own);
    const name = `${digest(Buffer.from(JSON.stringify(id) + json)).slice(0, 24)}.js`;
    writeAtomically(join(out, 'similar', name), `receiveCode("${name}", ${json});\n`);
    return { id, name };
  });
}

export function hasCodeScripts(out: string, scripts: Scripts): boolean {
  const names = new Set(namesIn(join(out, 'similar')));
  return scripts.every(({ name }) => names.has(name));
}

export function removeCodeScripts(out: string, kept: Scripts = []): void {
  const names = new Set(kept.map(({ name }) => name));
  for (const name of namesIn(join(out, 'similar')))
    if (SCRIPT_NAME.test(name) && !names.has(name)) rmSync(join(out, 'similar', name));
}
