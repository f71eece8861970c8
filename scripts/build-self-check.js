/** Builds what the self-check page carries: its script and style, its worker, and Python. */
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const OUT = 'dist/self-check';
const PACK_LIBRARY = 'scripts/pack_library.py';
const START_UP = 'src/browser/python/sitecustomize.py';

/**
 * @param {import('esbuild').BuildOptions} forPages how the other pages are bundled
 * @returns {Promise<string[]>} the paths of the files that were bundled
 */
export async function buildSelfCheck(forPages) {
  const { metafile } = await build({
    ...forPages,
    entryPoints: {
      'pages/self-check-script': 'src/browser/main.tsx',
      'pages/self-check-style': 'src/browser/styles/self-check.css',
      'self-check/worker': 'src/browser/worker/main.ts',
    },
    outdir: 'dist',
    metafile: true,
    // Pyodide and tree-sitter use these only under Node.js.
    external: ['node:*', 'ws', 'fs/promises', 'module'],
    define: { 'import.meta.url': '"about:blank"' },
    // tree-sitter can evaluate code that a grammar brings. None does, and the page's policy forbids it.
    logOverride: { 'direct-eval': 'silent' },
  });
  cpSync('src/browser/python', OUT, { recursive: true, filter: (path) => !path.includes('__pycache__') });
  cpSync(await packedPython(), OUT, { recursive: true });
  return Object.keys(metafile.inputs);
}

/**
 * Packing Python takes several seconds, so the result is kept for later builds.
 * @returns {Promise<string>} its folder
 */
async function packedPython() {
  const script = readFileSync(PACK_LIBRARY, 'utf8');
  const startUp = readFileSync(START_UP, 'utf8');
  const hash = createHash('sha256')
    .update(script)
    .update(startUp)
    .update(readFileSync('node_modules/pyodide/package.json'));
  const folder = `node_modules/.cache/aval/python-${hash.digest('hex').slice(0, 12)}`;
  if (existsSync(folder)) return folder;
  const { loadPyodide } = await import('pyodide');
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: '0' } });
  pyodide.FS.writeFile('/sitecustomize.py', startUp);
  pyodide.runPython(script);
  const unfinished = `${folder}.${process.pid}`;
  mkdirSync(unfinished, { recursive: true });
  writeFileSync(join(unfinished, 'python.json'), pyodide.FS.readFile('/python.json'));
  writeFileSync(join(unfinished, 'library.zip.gz'), gzipSync(pyodide.FS.readFile('/library.zip')));
  writeFileSync(join(unfinished, 'python.wasm.gz'), gzipSync(readFileSync('node_modules/pyodide/pyodide.asm.wasm')));
  renameSync(unfinished, folder);
  return folder;
}
