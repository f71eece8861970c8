import type { Language } from '../model/program.js';

const RUNTIME_KB = 128 * 1024;

/** These options turn off the banner and the user's own settings and packs. */
const SWIPL = ['swipl', '-q', '-f', 'none', '--no-packs', '--no-tty'];

/** The built-in languages. The host finds the tool that is the first word of each command. */
export const LANGUAGES: readonly Language[] = [
  {
    id: 'python',
    title: 'Python',
    extensions: ['.py'],
    flags: [],
    libs: [],
    build: ['python3', '.aval/check_syntax.py', '{entry}'],
    syntaxCheckFiles: ['check_syntax.py'],
    run: ['python3', '{flags}', '{entry}'],
    outOfMemory: '^MemoryError\\b',
    flush: 'print(..., flush=True)',
  },
  {
    id: 'c',
    title: 'C',
    extensions: ['.c'],
    // g++ warns about a missing `return` by default, and gcc does not.
    flags: ['-O2', '-Wreturn-type'],
    libs: ['m'],
    // These defaults changed in gcc 15 and gcc 10. A suite's flags come later, so they can choose otherwise.
    build: ['gcc', '-std=gnu17', '-fno-common', '{flags}', '-o', '{binary}', '{sources}', '{libs}'],
    run: ['./{binary}'],
    mainMarker: '\\bmain\\s*\\(',
    flush: 'fflush(stdout);',
  },
  {
    id: 'cpp',
    title: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++'],
    // g++ 9 knows C++20 only by this name.
    flags: ['-O2', '-std=gnu++2a'],
    libs: ['m'],
    build: ['g++', '{flags}', '-o', '{binary}', '{sources}', '{libs}'],
    run: ['./{binary}'],
    outOfMemory: "instance of 'std::bad_alloc'",
    mainMarker: '\\bmain\\s*\\(',
    flush: 'std::cout << std::flush;',
  },
  {
    id: 'java',
    title: 'Java',
    extensions: ['.java'],
    flags: [],
    libs: [],
    build: [
      'javac',
      ...['-J-XX:+UseSerialGC', '-J-XX:TieredStopAtLevel=1', '-J-XX:-UsePerfData', '-J-Xmx1g', '-J-Duser.language=en'],
      ...['-encoding', 'UTF-8', '-proc:none', '{flags}', '-d', '.', '{sources}'],
    ],
    run: [
      'java',
      // A small young generation leaves nearly all of the heap to one large array.
      ...[
        '-XX:+UseSerialGC',
        '-XX:ActiveProcessorCount=1',
        '-XX:-UsePerfData',
        '-Xmx{memoryMb}m',
        '-Xmn8m',
        '-Xss128m',
      ],
      ...['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', '-Dstderr.encoding=UTF-8'],
      ...['-Duser.language=en', '-Duser.country=US', '-Duser.timezone=UTC', '-cp', '.', '{mainClass}'],
    ],
    extraMemoryKb: RUNTIME_KB,
    outOfMemory: 'java\\.lang\\.OutOfMemoryError: (Java heap|GC overhead|Requested array)',
    mainMarker: '\\bvoid\\s+main\\s*\\(',
    flush: 'System.out.flush();',
  },
  {
    id: 'javascript',
    title: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    flags: [],
    libs: [],
    build: ['node', '--check', '{entry}'],
    syntaxCheckFiles: [],
    run: ['node', '--max-old-space-size={memoryMb}', '--stack-size={stackKb}', '{flags}', '{entry}'],
    extraMemoryKb: RUNTIME_KB,
    outOfMemory: 'JavaScript heap out of memory',
  },
  {
    id: 'haskell',
    title: 'Haskell',
    extensions: ['.hs'],
    flags: ['-O2'],
    libs: [],
    // Object files that were handed in must not be used in place of the source.
    build: ['ghc', '-v0', '-fforce-recomp', '{flags}', '-o', '{binary}', '{sources}'],
    run: ['./{binary}'],
    outOfMemory: ': (out of memory|Heap exhausted)',
    mainMarker: '^main\\s*(::|=)',
    flush: 'hFlush stdout',
  },
  {
    id: 'prolog',
    title: 'Prolog',
    extensions: ['.pl'],
    flags: [],
    libs: [],
    build: [...SWIPL, '.aval/check_syntax.pl', '--', '{sources}'],
    syntaxCheckFiles: ['check_syntax.pl'],
    run: [...SWIPL, '--stack-limit={memoryMb}m', '{flags}', '.aval/start.pl', '--', '{entry}'],
    runFiles: ['start.pl'],
    extraMemoryKb: RUNTIME_KB,
    outOfMemory: 'Stack limit \\(.*\\) exceeded',
    mainMarker: '^main\\b|^:-\\s*initialization\\b',
    flush: 'flush_output',
  },
  {
    id: 'rust',
    title: 'Rust',
    extensions: ['.rs'],
    flags: ['-O', '--edition=2021'],
    libs: [],
    // By default rustc names the crate after the file, and then refuses a name such as `lab11 (1).rs`.
    build: ['rustc', '--crate-name=program', '{flags}', '-o', '{binary}', '{entry}'],
    run: ['./{binary}'],
    outOfMemory: '^memory allocation of \\d+ bytes failed',
    mainMarker: '\\bfn\\s+main\\s*\\(',
    flush: 'std::io::stdout().flush().unwrap();',
  },
];

/** A program that someone else has built. */
export const EXECUTABLE: Language = {
  id: 'executable',
  title: 'executable',
  extensions: [],
  flags: [],
  libs: [],
  run: ['./{entry}'],
};

/** A folder that has a `run` script, or a `build` script that makes one. */
export function scriptLanguage(builds: boolean): Language {
  return { ...EXECUTABLE, id: 'script', title: 'script', ...(builds && { build: ['./build'] }) };
}

export function languageOf(path: string, languages: readonly Language[]): Language | undefined {
  const name = path.toLowerCase();
  return languages.find((language) => language.extensions.some((extension) => name.endsWith(extension)));
}
