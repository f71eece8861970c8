/** Adds what editors and IDEs leave behind to a correct upload, and grades it with every command. */
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Chalk } from 'chalk';
import fc from 'fast-check';
import { create } from 'tar';
import { expect } from 'vitest';
import { ReviewError } from '../../src/core/messages/reasons.js';
import { gradescopeResults } from '../../src/report/platforms/gradescope.js';
import { check } from '../../src/workflows/check.js';
import { gradeForPlatform } from '../../src/workflows/export-results.js';
import { grade } from '../../src/workflows/grade.js';
import { zipOf } from '../support/downloads.js';
import { folderWith } from '../support/folder.js';
import { suiteWith } from '../support/plain.js';

type Files = Record<string, string | Uint8Array>;

interface Project {
  readonly tool: string;
  readonly entry: string;
  readonly main: string;
  readonly module: string;
  /** The text of the module, when it multiplies by this. */
  multiplying(factor: number): string;
  readonly headers?: Files;
  /** What an IDE puts in a new project. */
  readonly sample: string;
  readonly fragment: string;
  readonly test: Files;
}

const cProject = (tool: string, extension: string): Project => ({
  tool,
  entry: `main.${extension}`,
  main: '#include <stdio.h>\n#include "twice.h"\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n',
  module: `twice.${extension}`,
  multiplying: (factor) => `#include "twice.h"\nint twice(int n) { return ${factor} * n; }\n`,
  headers: { 'twice.h': 'int twice(int n);\n' },
  sample: '#include <stdio.h>\nint main(void) { puts("Hello"); }\n',
  fragment: 'printf("%d\\n", twice(n));',
  test: { [`test_twice.${extension}`]: '#include "twice.h"\nint main(void) { return twice(1) != 2; }\n' },
});

export const PROJECTS: Readonly<Record<string, Project>> = {
  Python: {
    tool: 'python3',
    entry: 'main.py',
    main: 'from twice import twice\nprint(twice(int(input())))\n',
    module: 'twice.py',
    multiplying: (factor) => `def twice(n):\n    return ${factor} * n\n`,
    sample: 'print("Hello")\n',
    fragment: 'print(twice(n))',
    test: { 'test_twice.py': 'from twice import twice\nassert twice(1) == 2\n' },
  },
  C: cProject('gcc', 'c'),
  'C++': cProject('g++', 'cpp'),
  Java: {
    tool: 'javac',
    entry: 'Main.java',
    main: 'class Main { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }\n',
    module: 'Twice.java',
    multiplying: (factor) => `class Twice { static int of(int n) { return ${factor} * n; } }\n`,
    sample: 'class Main { public static void main(String[] a) { System.out.println("Hello"); } }\n',
    fragment: 'System.out.println(n);',
    test: { 'TwiceTest.java': 'import org.junit.Test;\nclass TwiceTest { @Test void one() { Twice.of(1); } }\n' },
  },
};

const bytes = (text: string) => Buffer.from(text, 'latin1');
const [ELF, CLASS] = [bytes('\x7fELF\x02\x01\x01\0'), bytes('\xca\xfe\xba\xbe\0\0\0\x3d')];
const [COFF, EXE] = [bytes('\x64\x86\x07\0\0\0'), bytes(`MZ${'\0'.repeat(62)}`)];
const C_MAIN = 'int main(void) { return 0; }\n';
const renamed = (path: string, suffix: string) => path.replace('.', `${suffix}.`);

/** None of these leaves any doubt about which files are the work. */
function leftoversOf({ entry, module, multiplying, sample, fragment, test }: Project): Record<string, Files> {
  const [stem, extension] = entry.split('.');
  return {
    'VS Code': { '.vscode/tasks.json': '{}', [`.history/${entry}`]: sample, 'output/main.exe': EXE },
    'Code Runner': { [`tempCodeRunnerFile.${extension}`]: fragment, tempCodeRunnerFile: ELF },
    CLion: { 'CMakeLists.txt': '', 'cmake-build-debug/CMakeFiles/3.27/CompilerIdC/CMakeCCompilerId.c': C_MAIN },
    CMake: { 'out/CMakeCache.txt': '', 'out/Makefile': '', 'out/_deps/lib/main.cpp': C_MAIN },
    PyCharm: { '.idea/misc.xml': '', 'env/pyvenv.cfg': '', 'env/bin/activate_this.py': 'run()' },
    pip: { 'env/lib/python3.12/site-packages/pip/main.py': 'run()', '__pycache__/twice.cpython-312.pyc': COFF },
    IntelliJ: { 'lab.iml': '', 'out/production/lab/Main.class': CLASS, [`out/production/lab/${entry}`]: sample },
    Eclipse: {
      '.project': '',
      'bin/Twice.class': CLASS,
      'module-info.java': 'module lab {}\n',
      'Debug/sources.mk': '',
    },
    NetBeans: { 'nbproject/project.xml': '', 'build/classes/Main.class': CLASS, 'dist/lab.jar': zipOf({ a: '' }) },
    BlueJ: { 'package.bluej': '', 'Twice.class': CLASS, 'doc/element-list': '', 'doc/script.js': 'load()' },
    'Code::Blocks': { 'lab.cbp': '', 'lab.depend': '', 'obj/Debug/main.o': COFF, 'bin/Debug/lab.exe': EXE },
    'Dev-C++': { 'lab.dev': '', 'Makefile.win': '', 'twice.o': COFF, 'twice.h.gch': 'gpchC014', 'lab.exe': EXE },
    'Visual Studio': { 'lab.sln': '', 'lab.vcxproj': '', '.vs/lab/x': '', 'x64/Debug/main.obj': COFF },
    Xcode: { 'lab.xcodeproj/project.pbxproj': '', 'DerivedData/lab/lab_vers.c': 'int v;', 'a.dSYM/x': '' },
    Replit: { '.replit': '', 'replit.nix': '', '.pythonlibs/bin/x.py': 'run()', 'main-debug': ELF },
    Maven: { 'pom.xml': '', 'target/classes/Main.class': CLASS, 'target/site/jacoco/sort.js': 'sort()' },
    Gradle: { 'build.gradle': '', 'gradle/wrapper/gradle-wrapper.jar': COFF, 'build/reports/js/report.js': 'go()' },
    vim: { [`.${entry}.swp`]: COFF, [`${entry}~`]: sample, [`${entry}.orig`]: sample, [`${entry}.bak`]: sample },
    Emacs: { [`#${entry}#`]: sample, [`flycheck_${entry}`]: sample, [renamed(module, '_flymake')]: multiplying(3) },
    macOS: { '.DS_Store': COFF, [`._${entry}`]: COFF, [`__MACOSX/._${entry}`]: COFF },
    Jupyter: { 'Untitled.ipynb': '{"cells": []}', [`.ipynb_checkpoints/${stem}-checkpoint.${extension}`]: sample },
    npm: { 'node_modules/left/index.js': 'run()' },
    'old copies': { [renamed(entry, '_old')]: sample, [`backup/${module}`]: multiplying(3) },
    tests: test,
  };
}

/** With each of these a review is right too. */
function doubtfulOf({ entry, main, module, multiplying, sample }: Project): Record<string, Files> {
  return {
    'a sample in place of the entry': { [entry]: sample, [renamed(entry, 'Lab')]: main },
    'a second download': { [renamed(entry, ' (1)')]: sample },
    'a second version of a module': { [renamed(module, '2')]: multiplying(3) },
    'a newer module under another name': { [module]: multiplying(3), [renamed(module, ' copy')]: multiplying(2) },
  };
}

const PACKINGS: Record<string, (files: Files) => Files> = {
  loose: (files) => files,
  zip: (files) => ({ 'lab.zip': zipOf(under('My Lab/', files)) }),
  tar: (files) => ({ 'lab.tar.gz': gzipSync(create({ cwd: folderWith(files), sync: true }, ['.']).read() ?? '') }),
};

const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [folder + path, content]));

export async function gradesEverywhere(suite: string, files: Files) {
  const root = folderWith(under('class/s1/', files));
  const upload = join(root, 'class/s1');
  const [graded] = (await grade(suite, [join(root, 'class')], { out: join(root, 'out'), isolation: 'auto' }))
    .submissions;
  const report = await gradeForPlatform(suite, upload, {});
  const screen = { locale: 'en', paint: new Chalk({ level: 0 }), width: 100 } as const;
  return {
    check: await check(suite, upload).then(
      ({ submissions }) => submissions[0]?.score,
      (error) => (error instanceof ReviewError ? 'review' : error),
    ),
    grade: graded?.status === 'needs-review' ? 'review' : graded?.score,
    gradescope: report.kind === 'refused' ? 'review' : JSON.parse(gradescopeResults(screen, report, 'visible')).score,
  };
}

/** The first run has every leftover at once. Leftovers alone never cause a review. */
export async function checkLeftovers(project: Project, numRuns: number) {
  const [leftovers, doubtful] = [leftoversOf(project), doubtfulOf(project)];
  const work = { [project.entry]: project.main, [project.module]: project.multiplying(2), ...project.headers };
  const property = fc.asyncProperty(
    fc.subarray(Object.keys(leftovers)),
    fc.option(fc.constantFrom(...Object.keys(doubtful)), { freq: 2 }),
    fc.constantFrom(...Object.keys(PACKINGS)),
    fc.constantFrom('', 'src/'),
    fc.boolean(),
    async (tools, doubt, packing, folder, namesEntry) => {
      const own = under(folder, { ...work, ...(doubt && doubtful[doubt]) });
      const files = Object.assign({}, ...tools.map((tool) => leftovers[tool]), own);
      const grades = await gradesEverywhere(
        suiteWith(namesEntry ? { entry: project.entry } : {}),
        PACKINGS[packing](files),
      );
      expect(doubt ? [100, 'review'] : [100]).toContain(grades.grade);
      expect(grades).toEqual({ check: grades.grade, grade: grades.grade, gradescope: grades.grade });
    },
  );
  await fc.assert(property, {
    seed: 1,
    numRuns,
    endOnFailure: true,
    examples: [[Object.keys(leftovers), null, 'zip', '', false]],
  });
}
