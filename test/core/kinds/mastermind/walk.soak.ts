import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { COURSE_GAME } from '../../../../src/core/kinds/mastermind/rules.js';
import { LANGUAGES } from '../../../../src/core/languages/table.js';
import { packagePath } from '../../../../src/node/files/package.js';
import { withHost } from '../../../../src/node/host.js';
import { programAt } from '../../../support/plain.js';
import { useRunner } from '../../../support/runners.js';
import { expectSolver, expectWalkAsSeparate, SOLVERS, testsOf } from './walk-cases.js';

const cwd = packagePath('reference/mastermind');
const BUNDLED = [...globSync(['*.py', '*/*.py'], { cwd }), 'accepted/optimal'];

test.for(SOLVERS)('%s: all 1296 games are the same by the walk', async (row, context) => {
  await withHost(await useRunner(context, 'sandbox'), [], (host) => expectSolver(host, COURSE_GAME, row));
});

test.for(BUNDLED)('%s: all 1296 games are the same by the walk', async (path, context) => {
  const program = await programAt(`${cwd}/${path}`, { languages: LANGUAGES });
  await withHost(await useRunner(context, 'sandbox'), [], async (host) => {
    expect((await expectWalkAsSeparate(host, program, testsOf(COURSE_GAME, 2000))).walked).toBeGreaterThan(0);
  });
});
