import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { outlineOf } from '../source/outline.js';
import { folderOf, stemOf } from '../text/path.js';

/** Java needs a public class to be in a file of the same name. A download, or a folder of `ID.java` files, changes that name. */
export async function nameFilesByClass(support: SupportFiles, program: Program): Promise<Program> {
  const taken = new Set(program.files.map((file) => file.path));
  let { entry } = program;
  const files: NamedFile[] = [];
  for (const file of program.files) {
    const isJava = /\.java$/i.test(file.path);
    const classes = isJava ? (await outlineOf(support, file)).classes : [];
    const name = classes.find((each) => each.isPublic && each.path.length === 1)?.path[0];
    const wanted = `${folderOf(file.path)}${name ?? stemOf(file.path)}.java`;
    const path = isJava && !taken.has(wanted) ? wanted : file.path;
    taken.add(path);
    if (file.path === program.entry) entry = path;
    files.push({ ...file, path });
  }
  return { ...program, entry, files };
}

/** The full name of the class in the entry that has `main`. */
export async function mainClassOf(support: SupportFiles, { files, entry }: Program): Promise<string> {
  const file = files.find(({ path }) => path === entry);
  const { classes = [], javaPackage } = file ? await outlineOf(support, file) : {};
  const mains = classes.filter((each) => each.hasMain);
  const chosen =
    [stemOf(entry), 'Main'].flatMap((name) => mains.filter((each) => each.path[0] === name))[0] ?? mains[0];
  const name = chosen?.path.join('$') ?? stemOf(entry);
  return javaPackage ? `${javaPackage}.${name}` : name;
}

/** The entry, the files that declare a class that it uses, and so on. This leaves out a spare copy or a JUnit test. */
export async function reachableFrom(
  support: SupportFiles,
  entry: NamedFile,
  sources: readonly NamedFile[],
): Promise<NamedFile[]> {
  const others = new Map<NamedFile, string[]>();
  for (const file of sources) {
    const names = (await outlineOf(support, file)).classes.flatMap(({ path }) => (path.length === 1 ? path : []));
    // A file with a syntax error must still reach the compiler, which reports the error.
    others.set(file, names.length > 0 ? names : [stemOf(file.path)]);
  }
  const declared = new Set(others.get(entry)?.map((name) => folderOf(entry.path) + name));
  others.delete(entry);
  const isNamedForClass = ([file, names]: [NamedFile, string[]]): number => Number(names.includes(stemOf(file.path)));
  const reached = [entry];
  for (const file of reached) {
    const words = new Set((await outlineOf(support, file)).code.match(/[\p{L}\p{N}_$]+/gu));
    for (const [other, names] of [...others].sort((a, b) => isNamedForClass(b) - isNamedForClass(a))) {
      if (!names.some((name) => words.has(name) && !declared.has(folderOf(other.path) + name))) continue;
      for (const name of names) declared.add(folderOf(other.path) + name);
      others.delete(other);
      reached.push(other);
    }
  }
  return reached;
}
