import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from '../support/aval.js';
import { CHROMIUM, launchChromium } from '../support/browser.js';
import { needs } from '../support/needs.js';

/** There is no plugin, alias or external here, so an import of one of Node's modules fails the build. */
const bundle = (entryPoints: string[]) =>
  build({
    entryPoints,
    absWorkingDir: ROOT,
    outdir: 'unused',
    bundle: true,
    write: false,
    platform: 'browser',
    globalName: 'core',
    logLevel: 'silent',
  });

test('every file of the core bundles for a browser', async () => {
  const { errors, outputFiles } = await bundle(['src/core/**/*.ts']);
  expect(errors).toEqual([]);
  expect(outputFiles.length).toBeGreaterThan(100);
});

test('in a browser, the core chooses a program, runs it, explains a failure, stores the outcomes and scores them', async (context) => {
  needs(context, CHROMIUM !== null, 'chromium');
  const [script] = (await bundle(['test/core/in-memory-host.ts'])).outputFiles;
  const support = Object.fromEntries(
    ['web-tree-sitter.wasm', 'tree-sitter-javascript.wasm', 'blocking-output.cjs'].map((name) => [
      name,
      readFileSync(join(ROOT, 'dist/support', name), 'base64'),
    ]),
  );
  const browser = await launchChromium();
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.addScriptTag({ content: script.text });

  const graded = await page.evaluate((job) => globalThis.core.gradeInMemory(job), {
    support,
    // Only the imports tell which of these two is the program.
    files: {
      'work/twice.js': "exports.twice = (n) => (n > 0 ? 2 * n : 'NÃO');",
      'work/run.js': "console.log(require('./twice.js').twice(Number(input)));",
    },
    tests: [
      ['1', '2'],
      ['21', '42'],
      ['5', '10'],
      ['0', 'não'],
    ],
    decisions: { adjust: -1 },
  });
  expect(graded).toMatchObject({
    result: { status: 'graded', entry: 'run.js', parts: [{ kind: 'tests', points: 7.5 }], score: 6.5 },
    reused: [0, 4],
    explanations: [expect.stringContaining('letras maiúsculas e minúsculas')],
  });
});
