import { chmodSync, rmSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withHost } from '../../../src/node/host.js';
import { useEmptyCache } from '../../support/folder.js';
import { needsPrograms } from '../../support/needs.js';
import { useRunner } from '../../support/runners.js';
import { CPP_CASES, compareBuilds, precompiledIn, programOf, traceOf } from './precompiled-builds.js';

test('C++ builds give the same programs and messages with a precompiled header', async (context) => {
  needsPrograms(context, 'g++');
  const options = { ...(await useRunner(context, 'sandbox')), expectedBuilds: 100 };
  const cache = useEmptyCache();
  await withHost(options, [], async (host) => {
    const small = programOf('cpp', 'defines-int-after', 'iostream');
    expect(await traceOf(host, small, '-H')).toMatch(/^! .*iostream\.gch$/m);
    for (const [name, way, builds] of CPP_CASES)
      expect(await compareBuilds(host, programOf('cpp', name, 'iostream')), name).toEqual({ way, builds });

    const [header = ''] = precompiledIn(cache);
    chmodSync(header, 0o644);
    truncateSync(header, 1_000_000);
    expect(await compareBuilds(host, small), 'cut short while in use').toEqual({ way: 'both', builds: true });
    rmSync(cache, { recursive: true });
    expect(await compareBuilds(host, small), 'deleted while in use').toMatchObject({ builds: true });
  });
});

test('javac gives the same classes and messages with its archive', async (context) => {
  needsPrograms(context, 'javac');
  const options = { ...(await useRunner(context, 'sandbox')), expectedBuilds: 100 };
  useEmptyCache();
  await withHost(options, [], async (host) => {
    const [right, wrong] = [programOf('java', 'lambdas'), programOf('java', 'missing-import')];
    expect(await compareBuilds(host, right)).toEqual({ way: 'precompiled', builds: true });
    expect(await compareBuilds(host, wrong)).toEqual({ way: 'both', builds: false });
    expect(await traceOf(host, right, '-J-Xlog:class+load')).toContain('JavaCompiler source: shared objects file');
  });
});
