/** For find-differences.test.ts. The course's Python is the page's own, without some of what came after 3.11. */
import { readFileSync, writeSync } from 'node:fs';
import { loadPyodide } from 'pyodide';

const { files, describe, find } = JSON.parse(readFileSync(0, 'utf8'));
// Node.js would print the whole of Pyodide, which is one line, before the error.
process.on('uncaughtException', ({ message }) => {
  writeSync(2, message);
  process.exit(1);
});
const pyodide = await loadPyodide();
for (const [path, source] of Object.entries(files)) pyodide.FS.writeFile(path, source);

function run(script, input = '') {
  const [io, sys] = [pyodide.pyimport('io'), pyodide.pyimport('sys')];
  Object.assign(sys, { stdin: io.StringIO(JSON.stringify(input)), stdout: io.StringIO() });
  pyodide.runPython(script);
  return sys.stdout.getvalue();
}

const course = JSON.parse(run(describe));
course.version = [3, 11];
course.modules = course.modules.filter((name) => name !== 'annotationlib');
course.names.itertools = course.names.itertools.filter((name) => name !== 'batched');
writeSync(1, run(find, { paths: Object.keys(files), course }));
// Node.js 20 can hang at its ordinary exit while it is still optimising WebAssembly.
process.exit(0);
