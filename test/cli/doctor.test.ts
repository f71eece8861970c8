import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

test('on a machine with only Node, JavaScript works, and doctor says how to install the other languages', async () => {
  const { stdout, exitCode } = await aval(['doctor', '--json'], { env: { PATH: folderWith() } });
  const { languages, limits, isolations } = JSON.parse(stdout);
  expect(exitCode).toBe(0);
  expect(languages.filter(({ state }) => state === 'works').map(({ id }) => id)).toEqual(['javascript']);
  expect(languages.find(({ id }) => id === 'c').problem).toContain('Install it with');
  expect(limits).toMatchObject({ wall: true, cpu: false, memory: false });
  expect(isolations[0]).toMatchObject({ name: 'sandbox', works: false });
});
