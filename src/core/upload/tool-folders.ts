/**
 * Recognises the folders that an IDE or a build tool fills. A name such as `env` or `build` proves nothing, so most
 * rules also need a file that only that tool writes. Only paths are used, so such a folder is never read and does not
 * count against the limits of an upload.
 */
import type { Repair } from '../model/upload.js';
import { folderOf } from '../text/path.js';

interface Rule {
  /** Matches the end of a path that shows the tool. What comes before the match is the tool's folder. */
  readonly sign: RegExp;
  /** Matches the start of what the tool made, inside its folder. By default, it made the whole folder. */
  readonly made?: RegExp;
  /** A file that shows that the folder is the student's project, and was not made by the tool. */
  readonly unless?: string;
}

const RULES: readonly Rule[] = [
  // A virtualenv can be made in the project's own folder.
  {
    sign: /(?<=^|\/)pyvenv\.cfg$/,
    made: /^((bin|Scripts|share|etc|lib64|[Ii]nclude|lib\/python[\d.t]+|Lib\/site-packages)(\/|$)|pyvenv\.cfg$)/,
  },
  { sign: /(?<=\/)conda-meta\/history$/ },
  { sign: /(?<=\/)CMakeCache\.txt$/, unless: 'CMakeLists.txt' },
  // Eclipse's C builds, and Meson
  { sign: /(?<=(^|\/)(Debug|Release)\/)(sources|objects)\.mk$|(?<=\/)meson-info\/[^/]+$/ },
  // Javadoc, Doxygen and coverage.py, whose pages come with JavaScript files
  {
    sign: /(?<=\/)(element-list|package-list|doxygen\.css|coverage_html\w*\.js)$/,
    made: /^(?!.*\.(java|py|[ch](pp)?|cc|txt|csv)$).+/,
  },
  { sign: /(?<=^|\/)(pom\.xml|Cargo\.toml)$/, made: /^target\// },
  { sign: /(?<=^|\/)(build\.gradle(\.kts)?|nbproject\/project\.xml)$/, made: /^(build|dist)\// },
  { sign: /(?<=^|\/)[^/]+\.(sln|vcxproj)$/, made: /^(x64|ARM64|Debug|Release)\// },
  { sign: /(?<=^|\/)[^/]+\.cbp$/, made: /^(bin|obj)\/(Debug|Release)\// },
];

/** Names that no student gives to a folder of their own. */
const ALWAYS = /(^|\/)(CMakeFiles|cmake-build-[^/]+|site-packages|DerivedData|out\/production|[^/]+\.dSYM)\//;

export function withoutToolFolders<File extends { readonly path: string }>(
  files: readonly File[],
  repairs: Repair[],
): File[] {
  const paths = new Set(files.map(({ path }) => path));
  const rulesByFolder = new Map<string, Set<Rule>>();
  for (const path of paths) {
    for (const rule of RULES) {
      const at = path.search(rule.sign);
      const folder = path.slice(0, at);
      if (at < 0 || (rule.unless && paths.has(folder + rule.unless))) continue;
      rulesByFolder.set(folder, (rulesByFolder.get(folder) ?? new Set<Rule>()).add(rule));
    }
  }
  const made = new Set<string>();
  const kept = files.filter(({ path }) => {
    const part = madePartOf(path, rulesByFolder);
    if (part !== undefined) made.add(part);
    return part === undefined;
  });
  const inUse = new Set(kept.flatMap(({ path }) => foldersAbove(path)));
  const listed = [...made].map((part) => foldersAbove(part).find((folder) => folder && !inUse.has(folder)) ?? part);
  for (const path of new Set(listed)) repairs.push({ kind: 'left-out-generated', path });
  return kept;
}

/** The start of this path that a tool made. */
function madePartOf(path: string, rulesByFolder: ReadonlyMap<string, ReadonlySet<Rule>>): string | undefined {
  for (const folder of foldersAbove(path)) {
    for (const { made = /^/ } of rulesByFolder.get(folder) ?? []) {
      const part = made.exec(path.slice(folder.length))?.[0];
      if (part !== undefined) return folder + part;
    }
  }
  const always = ALWAYS.exec(path);
  return always ? path.slice(0, always.index + always[0].length) : undefined;
}

/** `a/b/c` gives the empty string, `a/` and `a/b/`. */
function foldersAbove(path: string): string[] {
  return ['', ...[...folderOf(path).matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
}
