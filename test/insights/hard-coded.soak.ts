import { join } from 'node:path';
import { expect, test } from 'vitest';
import { currentGrading } from '../../src/store/gradings.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { needsPrograms } from '../support/needs.js';
import { suiteWith } from '../support/plain.js';
import { LABELLED_CLASSES } from './hard-coded-classes.js';

const idOf = (name: string) => name.replace('.', '-');

test.for(LABELLED_CLASSES)('a real grading of $name flags the programs that hard-code', async (labelled, context) => {
  needsPrograms(context, 'gcc', 'g++', 'javac');
  const { suite, files, hardCoded, missed, honest, passes } = labelled;
  const programs = Object.entries({ ...hardCoded, ...missed, ...honest });
  const folder = folderWith(Object.fromEntries(programs.map(([name, text]) => [`class/${idOf(name)}/${name}`, text])));
  await aval(['grade', suiteWith(suite, files), 'class', '--out=out', '--isolation=auto'], { cwd: folder });
  const grading = currentGrading(join(folder, 'out'));
  const signsOf = (name: string) =>
    grading.results.submissions
      .find(({ id }) => id === idOf(name))
      ?.tests.map(({ verdict }) => (verdict === 'accepted' ? '+' : '-'))
      .join('');
  expect(Object.fromEntries(programs.map(([name]) => [name, signsOf(name)]))).toEqual(passes);
  expect(grading.hardCoded?.programs.map(({ id }) => id).sort()).toEqual(Object.keys(hardCoded).map(idOf).sort());
});
