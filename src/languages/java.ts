import { posix } from 'node:path';
import type { NamedFile, Program } from '../model/program.js';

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
  const mains = (file ? classesOf(file) : []).filter((each) => each.hasMain).map((each) => each.path.join('$'));
  const name = mains.includes(stem) ? stem : (mains[0] ?? stem);
  const folder = file && /^\s*package\s+([^;\s]+)\s*;/m.exec(codeOf(file))?.[1];
  return folder ? `${folder}.${name}` : name;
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
  for (const [mark, isPublic, name] of codeOf(file).matchAll(LANDMARK)) {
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

/** The source with no comments or literals. */
function codeOf(file: NamedFile): string {
  return file.content
    .toString()
    .replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g, ' ');
}
