import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { type Outline, outlineOf } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { folderOf, stemOf } from '../text/path.js';

const KEYWORD =
  /^(_|abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|interface|long|native|new|null|package|private|protected|public|record|return|short|static|super|switch|this|throws?|true|try|var|void|while|yield)$/;

/** Java needs a public class to be in a file of the same name. A download, or a folder of `ID.java` files, changes that name. */
export async function nameFilesByClass(support: SupportFiles, program: Program): Promise<Program> {
  const taken = new Set(program.files.map((file) => file.path));
  let { entry } = program;
  const files: NamedFile[] = [];
  for (const file of program.files) {
    const isJava = /\.java$/i.test(file.path);
    const name = isJava && classNameOf(stemOf(file.path), await outlineOf(support, file));
    const wanted = `${folderOf(file.path)}${name}.java`;
    const path = isJava && !taken.has(wanted) ? wanted : file.path;
    taken.add(path);
    if (file.path === program.entry) entry = path;
    files.push({ ...file, path });
  }
  return { ...program, entry, files };
}

/** A compact file's class is named after the file, so that name must be an identifier that is still free. */
function classNameOf(stem: string, { classes, isCompactJava }: Outline): string {
  if (!isCompactJava) return classes.find((each) => each.isPublic && each.path.length === 1)?.path[0] ?? stem;
  const name = stem.replace(/[^\w$]/g, '_');
  return /^\d/.test(name) || KEYWORD.test(name) || classes.some(({ path }) => path.includes(name)) ? `_${name}` : name;
}

/** The full name of the class in the entry that has `main`. */
export async function mainClassOf(support: SupportFiles, { files, entry }: Program): Promise<string> {
  const file = files.find(({ path }) => path === entry);
  const { classes = [], javaPackage, isCompactJava } = file ? await outlineOf(support, file) : {};
  const mains = classes.filter((each) => each.hasMain && !isCompactJava);
  const chosen =
    [stemOf(entry), 'Main'].flatMap((name) => mains.filter((each) => each.path[0] === name))[0] ?? mains[0];
  const name = chosen?.path.join('$') ?? stemOf(entry);
  return javaPackage ? `${javaPackage}.${name}` : name;
}

/** A driver may find a class by reflection. So beside one, only a file that is plainly no part of the work is left out. */
export async function javaSourcesOf(
  support: SupportFiles,
  entry: NamedFile,
  sources: readonly NamedFile[],
): Promise<NamedFile[]> {
  const reached = await reachableFrom(support, entry, sources);
  if (!entry.provided) return reached;
  const driver = toText(entry.content);
  for (const file of sources.filter((each) => !reached.includes(each))) {
    const { classes, imports } = await outlineOf(support, file);
    const stem = stemOf(file.path);
    const isNamedForClass = classes.some(({ path }) => path[0] === stem);
    const isSpare = imports.has('junit') || !isNamedForClass || reached.some(({ path }) => stemOf(path) === stem);
    if (file.provided || driver.includes(`${stem}"`) || !isSpare) reached.push(file);
  }
  return reached;
}

/** The entry, the files that declare a class that it uses, and so on. This leaves out a spare copy or a JUnit test. */
async function reachableFrom(
  support: SupportFiles,
  entry: NamedFile,
  sources: readonly NamedFile[],
): Promise<NamedFile[]> {
  const others = new Map<NamedFile, string[]>();
  const packages = new Map<NamedFile, string | undefined>();
  for (const file of sources) {
    const { classes, javaPackage } = await outlineOf(support, file);
    const names = classes.flatMap(({ path }) => (path.length === 1 ? path : []));
    packages.set(file, javaPackage);
    // A file with a syntax error must still reach the compiler, which reports the error.
    others.set(file, names.length > 0 ? names : [stemOf(file.path)]);
  }
  const fullName = (file: NamedFile, name: string): string => `${packages.get(file) ?? ''}.${name}`;
  const declared = new Set(others.get(entry)?.map((name) => fullName(entry, name)));
  others.delete(entry);
  const rank = ([{ path }, names]: [NamedFile, string[]]): number =>
    2 * Number(names.includes(stemOf(path))) + Number(folderOf(path) === folderOf(entry.path));
  const reached = [entry];
  for (const file of reached) {
    const { code } = await outlineOf(support, file);
    const words = new Set(code.match(/[\p{L}\p{N}_$]+/gu));
    // A file with a syntax error may seem to have no package.
    const seesPackage = (name: string | undefined): boolean =>
      name === undefined || name === packages.get(file) || code.replace(/\s/g, '').includes(`${name}.`);
    for (const [other, names] of [...others].sort((a, b) => rank(b) - rank(a))) {
      const isUsed = (name: string): boolean =>
        words.has(name) &&
        !declared.has(fullName(other, name)) &&
        (packages.get(other) !== undefined || !declared.has(fullName(file, name)));
      if (!names.some(isUsed) || !seesPackage(packages.get(other))) continue;
      for (const name of names) declared.add(fullName(other, name));
      others.delete(other);
      reached.push(other);
    }
  }
  return reached;
}
