/** For find-differences.test.ts. The course's Python is the page's own, without some of what came after 3.11. */
import { readFileSync, writeSync } from 'node:fs';
import { loadPyodide } from 'pyodide';

const { files, describe, find } = JSON.parse(readFileSync(0, 'utf8'));
const pyodide = await loadPyodide();
for (const [path, source] of Object.entries(files)) pyodide.FS.writeFile(path, source);

function run(script, input) {
  const lines = [JSON.stringify(input)];
  let printed = '';
  pyodide.setStdin({ stdin: () => lines.pop() });
  pyodide.setStdout({ raw: (byte) => (printed += String.fromCharCode(byte)) });
  pyodide.runPython(`${script}\nsys.stdout.flush()`);
  return printed;
}

const course = JSON.parse(run(describe));
course.version = [3, 11];
course.modules = course.modules.filter((name) => name !== 'annotationlib');
course.names.itertools = course.names.itertools.filter((name) => name !== 'batched');
writeSync(1, run(find, { paths: Object.keys(files), course }));
// Node.js 20 can hang at its ordinary exit while it is still optimising WebAssembly.
process.exit(0);
