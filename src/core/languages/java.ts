import { posix } from 'node:path';
import type { NamedFile, Program } from '../model/program.js';
import { bareCode } from './bare-code.js';

/** Java wants a public class in a file of its name, which a download or a folder of `ID.java` files has changed. */
export function nameFilesByClass(program: Program): Program {
  const taken = new Set(program.files.map((file) => file.path));
  let { entry } = program;
  const files = program.files.map((file) => {
    if (!/\.java$/i.test(file.path)) return file;
    const name = classesOf(file).find((each) => each.isPublic && each.path.length === 1)?.path[0];
    const path = posix.join(posix.dirname(file.path), `${name ?? posix.parse(file.path).name}.java`);
    if (taken.has(path)) return file;
    taken.add(path);
    if (file.path === program.entry) entry = path;
    return { ...file, path };
  });
  return { ...program, entry, files };
}

/** The full name of the entry's class that has `main`. */
export function mainClassOf(program: Program): string {
  const file = program.files.find(({ path }) => path === program.entry);
  const stem = posix.parse(program.entry).name;
  const mains = (file ? classesOf(file) : []).filter((each) => each.hasMain);
  const chosen = [stem, 'Main'].flatMap((name) => mains.filter((each) => each.path[0] === name))[0] ?? mains[0];
  const name = chosen?.path.join('$') ?? stem;
  const folder = file && /\bpackage\s+([^;\s]+)/.exec(bareCode(file))?.[1];
  return folder ? `${folder}.${name}` : name;
}

/** The entry, and the files that declare a class that it names, and so on. A spare copy or a JUnit test is left out. */
export function reachableFrom(entry: NamedFile, sources: readonly NamedFile[]): NamedFile[] {
  const topClasses = (file: NamedFile): string[] =>
    classesOf(file).flatMap(({ path }) => (path.length === 1 ? path : []));
  const others = new Map(sources.filter((file) => file !== entry).map((file) => [file, topClasses(file)]));
  const declared = new Set(topClasses(entry).map((name) => posix.join(posix.dirname(entry.path), name)));
  const reached = [entry];
  for (const file of reached) {
    const words = new Set(bareCode(file).match(/[\p{L}\p{N}_$]+/gu));
    const isNamed = ([other, names]: [NamedFile, string[]]): number =>
      Number(names.includes(posix.parse(other.path).name));
    for (const [other, names] of [...others].sort((a, b) => isNamed(b) - isNamed(a))) {
      const paths = names.map((name) => posix.join(posix.dirname(other.path), name));
      if (!names.some((name, at) => words.has(name) && !declared.has(paths[at] ?? ''))) continue;
      for (const path of paths) declared.add(path);
      others.delete(other);
      reached.push(other);
    }
  }
  return reached;
}

interface JavaClass {
  /** Its name, after those of the classes that it is nested in. */
  readonly path: readonly string[];
  readonly isPublic: boolean;
  hasMain: boolean;
}

const LANDMARK =
  /(\bpublic\s+(?:(?:final|abstract|sealed|strictfp)\s+)*)?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bvoid\s+main\s*\(|[{}]/gu;

function classesOf(file: NamedFile): JavaClass[] {
  const classes: JavaClass[] = [];
  const blocks: (JavaClass | undefined)[] = [];
  let declared: JavaClass | undefined;
  for (const [mark, isPublic, name] of bareCode(file).matchAll(LANDMARK)) {
    const inside = blocks.at(-1);
    if (name && classes.length < 1000) {
      declared = { path: [...(inside?.path ?? []), name], isPublic: Boolean(isPublic), hasMain: false };
      classes.push(declared);
    } else if (mark === '{') {
      blocks.push(declared);
      declared = undefined;
    } else if (mark === '}') blocks.pop();
    else if (inside) inside.hasMain = true;
  }
  return classes;
}
