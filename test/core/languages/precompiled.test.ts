import { expect, test } from 'vitest';
import { expandCommand } from '../../../src/core/languages/command.js';
import { firstInclude, recipeFor } from '../../../src/core/languages/precompiled.js';
import { BUILD_LIMITS } from '../../../src/core/model/limits.js';
import type { Program } from '../../../src/core/model/program.js';
import { toBytes } from '../../../src/core/text/bytes.js';
import { SUPPORT } from '../../../src/node/files/package.js';
import { programOf } from '../run/precompiled-builds.js';

const GCC = 'g++ (Debian 12.2.0-14) 12.2.0 on x64';

function commandToMake(program: Program, version: string) {
  const { build = [] } = program.language;
  const toolchain = new Map([[build[0] ?? '', { path: '', version, paths: [] }]]);
  const sources = build.includes('{sources}') ? program.files.map(({ path }) => path) : [];
  const plan = { program, toolchain, sources, mainClass: '', binary: 'program.bin' };
  return recipeFor(SUPPORT, plan, expandCommand(build, plan, BUILD_LIMITS))?.make.join(' ');
}

test.each([
  ['#include <iostream>', 'iostream'],
  ['\uFEFF\r\n  # include"bits/stdc++.h"\r\n', 'bits/stdc++.h'],
  ['// a\r\n/* b * / c **/\n#include<iostream>', 'iostream'],
  ['#include <vector>\n#include <iostream>', 'vector'],
  ['// #include <iostream>', undefined],
  ['/* a */ int a; /* b */\n#include <iostream>', undefined],
  ['#define _GLIBCXX_DEBUG\n#include <iostream>', undefined],
  ['#if 0\n#include <iostream>\n#endif', undefined],
  ['/* \n#include <iostream>', undefined],
])('the first include of %j is %s', (source, header) => {
  expect(firstInclude(toBytes(source))).toBe(header);
});

test('a header is made with the flags of the build, without those of the linker', () => {
  const flags = ['-O1', '-std=c++17', '-Wall', '-DJUDGE=1'];
  expect(commandToMake(programOf('cpp', 'two-sources', 'iostream', { flags }), GCC)).toBe(
    'g++ -O1 -std=c++17 -Wall -DJUDGE=1 -x c++-header first.h -o first.h.gch',
  );
});

test.each(['-I.', '-include', '-idirafter', '@options', '-Wp,-I.', '-nostdinc++', '-march=native', '-B.', 'extra.o'])(
  'a build with %s has no precompiled header',
  (flag) => expect(commandToMake(programOf('cpp', 'sorts', 'iostream', { flags: [flag] }), GCC)).toBeUndefined(),
);

test('clang, make, other headers and sources that start differently have no precompiled header', () => {
  const program = programOf('cpp', 'sorts', 'iostream');
  const other = { path: 'other.cpp', content: toBytes('#include <vector>') };
  expect(commandToMake(program, GCC)).toBeDefined();
  expect(commandToMake(program, 'Apple clang version 15.0.0 on arm64')).toBeUndefined();
  expect(commandToMake(programOf('cpp', 'sorts', 'iostream', { build: ['make'] }), GCC)).toBeUndefined();
  expect(commandToMake(programOf('cpp', 'sorts', 'vector'), GCC)).toBeUndefined();
  expect(commandToMake({ ...program, files: [...program.files, other] }, GCC)).toBeUndefined();
});

test.each([
  ['Java 17.0.15', ['-Xlint:all'], true],
  ['Java 25', [], true],
  ['Java 11.0.2', [], false],
  ['Java 1.8.0_402', [], false],
  ['Java 17.0.15', ['-J-javaagent:agent.jar'], false],
])('javac of %s with the flags %j has an archive: %s', (version, flags, has) => {
  expect(commandToMake(programOf('java', 'lambdas', '', { flags }), version) !== undefined).toBe(has);
});
