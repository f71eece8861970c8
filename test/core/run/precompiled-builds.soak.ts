import { chmodSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withHost } from '../../../src/node/host.js';
import { useEmptyCache } from '../../support/folder.js';
import { needsPrograms } from '../../support/needs.js';
import { RUNNERS, useRunner } from '../../support/runners.js';
import { CPP_CASES, compareBuilds, precompiledIn, programOf, traceOf } from './precompiled-builds.js';

const ALL = 'bits/stdc++.h';
const CLASS = { expectedBuilds: 100 };

test('C++ builds give the same programs and messages with a precompiled bits/stdc++.h', async (context) => {
  needsPrograms(context, 'g++');
  useEmptyCache();
  await withHost({ ...(await useRunner(context, 'sandbox')), ...CLASS }, [], async (host) => {
    expect(await traceOf(host, programOf('cpp', 'sorts', ALL), '-H')).toMatch(/^! .*stdc\+\+\.h\.gch$/m);
    for (const [name, way, builds] of CPP_CASES)
      expect(await compareBuilds(host, programOf('cpp', name, ALL)), name).toEqual({ way, builds });
  });
});

test("each set of a suite's flags has a header of its own", async (context) => {
  needsPrograms(context, 'g++');
  const cache = useEmptyCache();
  const flagSets = [
    ['-std=c++14', '-Wall', '-Wextra', '-Werror', '-pedantic'],
    ['-O2', '-D_GLIBCXX_DEBUG', '-DONLINE_JUDGE=1'],
    ['-O3', '-static', '-pthread', '-fno-exceptions'],
  ];
  await withHost({ ...(await useRunner(context, 'sandbox')), ...CLASS }, [], async (host) => {
    for (const flags of flagSets) {
      const compared = await compareBuilds(host, programOf('cpp', 'sorts', 'iostream', { flags }));
      expect(compared, flags.join(' ')).toEqual({ way: 'precompiled', builds: true });
    }
    const strict = programOf('cpp', 'missing-return', 'iostream', { flags: flagSets[0] });
    expect(await compareBuilds(host, strict)).toEqual({ way: 'both', builds: false });
  });
  expect(precompiledIn(cache)).toHaveLength(flagSets.length);
});

test.for(RUNNERS)('the builds are the same under the runner "%s"', async (runner, context) => {
  needsPrograms(context, 'g++', 'javac');
  useEmptyCache();
  await withHost({ ...(await useRunner(context, runner)), ...CLASS }, [], async (host) => {
    const way = runner === 'user' ? 'usual' : 'precompiled';
    for (const program of [programOf('cpp', 'sorts', 'iostream'), programOf('java', 'lambdas')])
      expect(await compareBuilds(host, program)).toEqual({ way, builds: true });
  });
});

test('a command that is repeated makes the header the third time, and again after it is damaged', async (context) => {
  needsPrograms(context, 'g++');
  const cache = useEmptyCache();
  const options = await useRunner(context, 'sandbox');
  const threeCommands = async () => {
    const ways = [];
    for (let count = 0; count < 3; count++)
      ways.push(
        (await withHost(options, [], (host) => compareBuilds(host, programOf('cpp', 'sorts', 'iostream')))).way,
      );
    return ways;
  };
  expect(await threeCommands()).toEqual(['usual', 'usual', 'precompiled']);
  expect(await threeCommands()).toEqual(['precompiled', 'precompiled', 'precompiled']);
  for (const header of precompiledIn(cache)) {
    chmodSync(header, 0o644);
    writeFileSync(header, 'damaged', { flag: 'r+' });
  }
  expect(await threeCommands()).toEqual(['usual', 'usual', 'precompiled']);
});
