import { expect, test } from 'vitest';
import { programOf } from '../../support/plain.js';

const MAIN = 'int main(void) { return 0; }';

test.each([
  ["the suite's entry", { 'lab.py': '', 'old.py': '' }, 'lab.py', 'lab.py'],
  ['the only source', { 'mine.c': '', 'notes.txt': '' }, 'lab.py', 'mine.c'],
  ['the file that no other imports', { 'game.py': 'import rules', 'rules.py': 'x' }, undefined, 'game.py'],
  ['not imported by a comment or a string', { 'a.py': 'import b', 'b.py': '"""\nimport a\n"""' }, undefined, 'a.py'],
  ['the file that has main', { 'a.c': 'int twice(int n);', 'b.c': 'int main(void);' }, undefined, 'b.c'],
  ['not a test', { 'soma.py': 'x', 'test_soma.py': 'import soma' }, undefined, 'soma.py'],
  ['not an empty file', { 'app.py': 'import main', 'main.py': 'x', 'parts/__init__.py': '' }, undefined, 'app.py'],
  [
    'not a module that only mentions main',
    { 'a.c': '/* main() */ char *s = "main()";', 'b.c': MAIN, 'c.c': `#ifdef T\n${MAIN}\n#endif\n` },
    undefined,
    'b.c',
  ],
  ['a file with main, though it does not compile', { 'a.c': 'int f();', 'b.c': 'int main( { if' }, undefined, 'b.c'],
])('the file to run is %s', async (_, files, entry, expected) => {
  expect((await programOf(files, { entry })).entry).toBe(expected);
});

test.each([
  ["a main.py that may be an editor's template", { 'lab.c': MAIN, 'main.py': 'x' }, 'lab.c, main.py'],
  ['two versions', { 'v1.py': '', 'v2.py': '' }, 'v1.py, v2.py'],
])('aval does not choose with %s', async (_, files, names) => {
  await expect(programOf(files)).rejects.toThrow(`cannot tell which file to run: ${names}`);
});
