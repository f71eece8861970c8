/** Prepares a student's Java files to be compiled together with a JUnit file. */
import type { SupportFiles } from '../../host.js';
import { javaSourcesOf, nameFilesByClass } from '../../languages/java.js';
import type { NamedFile, Program } from '../../model/program.js';
import { followMentions, outlineOf } from '../../source/outline.js';
import { toBytes, toText } from '../../text/bytes.js';
import { stemOf } from '../../text/path.js';

const RESERVED_PACKAGE = /^(aval|junit|org\.(junit|hamcrest|opentest4j))(\.|$)/;

/** The classes of each package that a student's class of the same name could replace. */
const SHADOWED = new Map([
  ['org.junit', ['Test', 'Assert']],
  ['org.junit.jupiter.api', ['Test', 'Assertions']],
  ['junit.framework', ['TestCase']],
]);

/** The full names of the classes in a test file. The one that is named for the file comes first. */
export async function testClassesOf(support: SupportFiles, test: NamedFile): Promise<string[]> {
  const { classes, javaPackage } = await outlineOf(support, test);
  const names = classes.filter(({ path }) => path.length === 1).map(({ path }) => path.join());
  return names
    .sort((a, b) => Number(b === stemOf(test.path)) - Number(a === stemOf(test.path)))
    .map((name) => (javaPackage ? `${javaPackage}.${name}` : name));
}

/** The test file, and the files of the program that go with it. A source that the tests do not use is left out. */
export async function javaFilesFor(support: SupportFiles, program: Program, given: NamedFile): Promise<NamedFile[]> {
  const { files } = await nameFilesByClass(support, program);
  const tested = await outlineOf(support, given);
  const testClasses = tested.classes.flatMap(({ path }) => (path.length === 1 ? path : []));
  const own: NamedFile[] = [];
  for (const file of files.filter(({ path, provided }) => !provided && path.endsWith('.java'))) {
    const { classes, javaPackage = '', imports } = await outlineOf(support, file);
    const isTest = imports.has('junit') && /@(\w+\.)*\w*Test\b/.test(toText(file.content));
    const replacesTests = file.path === given.path || classes.some(({ path }) => testClasses.includes(path.join()));
    if (!isTest && !replacesTests && !RESERVED_PACKAGE.test(javaPackage)) own.push(file);
  }
  const others = files.filter(({ path, provided }) => provided || !path.endsWith('.java'));
  const sources = [
    ...(await inPackageOfTests(support, own, given)),
    ...others.filter(({ path }) => path.endsWith('.java')),
  ];
  // The annotation @Test is no use of a student's Test.java.
  const uses = { path: given.path, content: toBytes(toText(given.content).replace(/[@.]Test\b/g, '')) };
  const used = new Set([
    ...(await javaSourcesOf(support, uses, sources)),
    // A test may name a class only in a string, to find it by reflection.
    ...followMentions(
      uses,
      sources.map(({ path }) => path),
      (path) => sources.filter((file) => file.path === path),
    ),
  ]);
  return [...others, ...sources.filter((file) => !file.provided && used.has(file)), withExplicitImports(given)];
}

/** An IDE puts a new class in a package of its choice. If the tests do not know that package, the class moves to theirs. */
async function inPackageOfTests(support: SupportFiles, own: NamedFile[], test: NamedFile): Promise<NamedFile[]> {
  const { javaPackage: wanted, code } = await outlineOf(support, test);
  const outlines = await Promise.all(own.map((file) => outlineOf(support, file)));
  const [only, ...others] = new Set(outlines.map(({ javaPackage }) => javaPackage));
  const isKnown =
    only !== undefined && [code, ...outlines.map((each) => each.code)].some((each) => each.includes(`${only}.`));
  if (only === wanted || others.length > 0 || isKnown) return own;
  return own.map((file, at) => {
    const text = toText(file.content);
    const { index = 0, 0: old = '' } = /\bpackage\s[^;]+;/.exec(outlines[at]?.code ?? '') ?? {};
    const declaration = wanted === undefined ? '' : `package ${wanted};`;
    return { ...file, content: toBytes(text.slice(0, index) + declaration + text.slice(index + old.length)) };
  });
}

/** A class in the same package takes precedence over `import org.junit.*`, but not over an import by name. */
function withExplicitImports(test: NamedFile): NamedFile {
  const text = toText(test.content).replace(/^[ \t]*import\s+([\w.]+)\.\*\s*;/gm, (line, name: string) => {
    const named = (each: string): boolean => new RegExp(`import\\s+[\\w.]+\\.${each}\\s*;`).test(toText(test.content));
    const classes = SHADOWED.get(name)?.filter((each) => !named(each)) ?? [];
    return line + classes.map((each) => ` import ${name}.${each};`).join('');
  });
  return { ...test, content: toBytes(text) };
}
