/** Finds the test frameworks that are installed apart from their language. Each is known by the name of Debian's package. */
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { MissingToolError, type Tool } from '../core/host.js';
import { toText } from '../core/text/bytes.js';
import { fingerprint } from './files/fingerprint.js';
import { ignoreErrors } from './ignore-errors.js';

const PYTEST = 'python3-pytest';
const DEBIAN_JARS = '/usr/share/java';
/** One jar that holds both JUnit 4 and JUnit 5. */
const STANDALONE_JAR = 'org.junit.platform:junit-platform-console-standalone:1.10.2';

interface JUnit {
  readonly title: string;
  /** A class from each part that is needed. */
  readonly classes: readonly string[];
  /** The names of Debian's jars, the main one first. */
  readonly jars: readonly string[];
}

const JUNITS = new Map<string, JUnit>([
  [
    'junit4',
    { title: 'JUnit 4', classes: ['org/junit/Test', 'org/hamcrest/Matcher'], jars: ['junit4', 'hamcrest-core'] },
  ],
  [
    'junit5',
    {
      title: 'JUnit 5',
      classes: [
        'org/junit/jupiter/api/Test',
        'org/junit/jupiter/engine/JupiterTestEngine',
        'org/junit/platform/launcher/Launcher',
      ],
      jars: [
        ...['api', 'engine', 'params'].map((part) => `junit-jupiter-${part}`),
        ...['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`),
        ...['opentest4j', 'apiguardian-api', 'univocity-parsers'],
      ],
    },
  ],
]);

export function isFramework(name: string): boolean {
  return name === PYTEST || JUNITS.has(name);
}

/** `python` is the interpreter that runs programs. For JUnit, the `path` of the result is a class path. */
export async function findFramework(name: string, python: Tool | undefined): Promise<Tool> {
  const junit = JUNITS.get(name);
  const tool = junit ? await findJUnit(junit) : findPytest(python);
  if (tool) return tool;
  throw new MissingToolError({
    kind: 'missing-tool',
    tool: junit?.title ?? 'pytest',
    install: installCommand(name, python),
  });
}

function findPytest(python: Tool | undefined): Tool | undefined {
  const version = python?.packageVersion?.('pytest');
  return python && version ? { path: python.path, version: `pytest ${version}`, paths: [] } : undefined;
}

/** The jars in CLASSPATH come first, so that a course can choose its version. */
async function findJUnit({ title, classes, jars }: JUnit): Promise<Tool | undefined> {
  const { unzipSync } = await import('fflate');
  const debian = jars.map((name) => join(DEBIAN_JARS, `${name}.jar`));
  for (const candidates of [jarsInClassPath(), debian]) {
    const paths = candidates.filter(existsSync).map((path) => realpathSync(path));
    const contents = paths.map((path) => ignoreErrors(() => readFileSync(path)) ?? new Uint8Array());
    const wanted = [...classes.map((name) => `${name}.class`), 'META-INF/MANIFEST.MF'];
    const entries = contents.map(
      (jar) => ignoreErrors(() => unzipSync(jar, { filter: ({ name }) => wanted.includes(name) })) ?? {},
    );
    const holders = classes.map((name) => entries.findIndex((each) => `${name}.class` in each));
    if (holders.includes(-1)) continue;
    const [main = 0] = holders;
    const release = releaseOf(
      title,
      paths[main] ?? '',
      toText(entries[main]?.['META-INF/MANIFEST.MF'] ?? new Uint8Array()),
    );
    return { path: paths.join(delimiter), version: `${release} (${fingerprint(contents).slice(0, 8)})`, paths };
  }
  return undefined;
}

function jarsInClassPath(): string[] {
  return (process.env.CLASSPATH ?? '')
    .split(delimiter)
    .flatMap((entry) => {
      const folder = entry.endsWith('*') ? entry.slice(0, -1) : undefined;
      if (folder === undefined) return entry;
      return (ignoreErrors(() => readdirSync(resolve(folder)).sort()) ?? []).map((name) => join(folder, name));
    })
    .filter((path) => /\.jar$/i.test(path));
}

/** Such as `JUnit 5.9.2`. Debian's manifests have no version, but a link beside the jar has it in its name. */
function releaseOf(title: string, jar: string, manifest: string): string {
  const links = jar.startsWith(DEBIAN_JARS) ? readdirSync(DEBIAN_JARS).map((name) => join(DEBIAN_JARS, name)) : [];
  const versions = [
    ...links.filter((link) => link.startsWith(jar.replace(/\.jar$/, '-'))),
    ...(manifest.match(/^(Implementation-Version|Engine-Version-junit-jupiter): .*/gm) ?? []),
  ].flatMap((text) => /\d+(\.\d+)+/.exec(text)?.[0] ?? []);
  return versions.map((version) => `JUnit ${version}`).find((name) => name.startsWith(title)) ?? title;
}

/** A system's package is of no use to another Python, such as that of a virtualenv. */
function installCommand(name: string, python: Tool | undefined): string {
  const { platform } = process;
  if (name === PYTEST && (platform !== 'linux' || (python && !/^(\/usr)?\/bin\//.test(python.path)))) {
    const path = python?.path ?? 'python3';
    return `${path.includes(' ') ? `"${path}"` : path} -m pip install pytest`;
  }
  if (platform === 'linux') return `sudo apt install ${name}`;
  const [folder, set] =
    platform === 'win32' ? ['%USERPROFILE%\\junit', 'setx CLASSPATH '] : ['$HOME/junit', 'export CLASSPATH='];
  return `mvn dependency:copy -Dartifact=${STANDALONE_JAR} -DoutputDirectory="${folder}" && ${set}"${join(folder, '*')}"`;
}
