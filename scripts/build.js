/**
 * Bundles the commands and the library into dist/. One file starts far sooner than the hundreds of its dependencies,
 * and dist/ then runs with no node_modules beside it, which an autograder's zip relies on.
 */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { buildSelfCheck } from './build-self-check.js';
import { filesUnder, ROOT } from './project.js';

process.chdir(ROOT);
rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: {
    aval: 'src/cli/aval.ts',
    aval6: 'src/cli/aval6.ts',
    index: 'src/index.ts',
    'compare-class': 'src/cli/compare-class.ts',
    'course-task': 'src/cli/course-task.ts',
    'checking-thread': 'src/course/uploads/checking-thread.ts',
    'grading-thread': 'src/course/grading/grading-thread.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Names are kept, so that a stack trace can still be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  // BullMQ's serialiser has an optional native addon, and BullMQ a back end for PostgreSQL. Neither is used,
  // and only from its ES modules can what is unused be left out.
  alias: { bullmq: 'bullmq/dist/esm/index.js' },
  external: ['msgpackr-extract', 'pg'],
  define: {
    'process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED': '"true"',
    // Some dependencies are CommonJS, and expect these names.
    __filename: 'import.meta.filename',
    __dirname: 'import.meta.dirname',
  },
  banner: {
    js: "import { createRequire as avalRequire } from 'node:module'; const require = avalRequire(import.meta.url);",
  },
});
// A generator's box sees no node_modules, so it is handed the library as one file.
const fastCheck = await build({
  stdin: { contents: "export * from 'fast-check'; export { default } from 'fast-check';", resolveDir: ROOT },
  outfile: 'dist/support/fast-check.mjs',
  bundle: true,
  minify: true,
  format: 'esm',
  metafile: true,
});
cpSync('src/core/support', 'dist/support', { recursive: true, filter: (path) => !path.includes('__pycache__') });
// Only the WebAssembly of these packages is used. Their native code is never built or loaded.
const wasm = [
  'web-tree-sitter',
  ...['python', 'c', 'cpp', 'java', 'javascript', 'rust'].map((name) => `tree-sitter-${name}`),
].map((name) => `node_modules/${name}/${name}.wasm`);
for (const path of wasm) cpSync(path, join('dist/support', basename(path)));
// SQLite looks for its WebAssembly beside the code that loads it.
cpSync('node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm', 'dist/chunks/node-sqlite3-wasm.wasm');
cpSync('src/course/data/migrations', 'dist/migrations', { recursive: true });
for (const command of ['dist/aval.js', 'dist/aval6.js']) chmodSync(command, 0o755);

// What the HTML reports carry inside them.
const forPages = {
  tsconfig: 'tsconfig.browser.json',
  bundle: true,
  minify: true,
  target: ['chrome111', 'firefox115', 'safari16.4'],
};
const pages = await build({
  ...forPages,
  entryPoints: {
    'class-script': 'src/report/html/browser/main.tsx',
    'class-style': 'src/report/html/styles/class.css',
    'feedback-style': 'src/report/html/styles/feedback.css',
    'marking-script': 'src/report/html/browser/marking/main.tsx',
    'marking-style': 'src/report/html/styles/marking.css',
    'site-script': 'src/report/html/browser/site.ts',
    'site-style': 'src/report/html/styles/site.css',
  },
  outdir: 'dist/pages',
  metafile: true,
});
const selfCheck = await buildSelfCheck(forPages);
const pythonLicences = ['about-python', 'pyodide', 'cpython'].map((name) => `src/browser/licences/${name}.txt`);
const [ownLicence, ...ofPython] = ['LICENSE', ...pythonLicences].map((path) => readFileSync(path, 'utf8'));
const inSelfCheck = notices([...selfCheck, 'node_modules/tree-sitter-python']);
writeFileSync('dist/self-check/licences.txt', [`aval\n\n${ownLicence}`, ...ofPython, inSelfCheck].join('\n\n'));

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
const bundled = [metafile, fastCheck.metafile, pages.metafile].flatMap(({ inputs }) => Object.keys(inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', [notices([...bundled, ...selfCheck, ...wasm]), ...ofPython].join('\n\n'));
// Stored results stay valid while the code that builds, runs and judges is the same. Its messages do not count.
const judging = ['package.json', ...filesUnder('src/core'), ...filesUnder('src/node'), ...wasm];
writeFileSync('dist/judge-id', idOf(judging.filter((path) => !path.includes('messages'))));
writeFileSync('dist/build-id', idOf(filesUnder('src')));

/**
 * The version, and a hash of these files.
 * @param {string[]} paths
 * @returns {string}
 */
function idOf(paths) {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(readFileSync(path));
  return `${JSON.parse(readFileSync('package.json', 'utf8')).version}+${hash.digest('hex').slice(0, 12)}`;
}

/**
 * The licence of each package that was bundled.
 * @param {string[]} inputs
 * @returns {string}
 */
function notices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
    })
    .join('\n\n');
}
