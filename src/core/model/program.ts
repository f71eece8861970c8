/** A file held in memory. Its path is relative, with `/` between its parts. */
export interface NamedFile {
  readonly path: string;
  readonly content: Buffer;
  readonly executable?: boolean;
  /** In a program: the instructor's file, not the student's. */
  readonly provided?: boolean;
}

/** How to build and run the programs of one language. `languages/command.ts` lists the placeholders of a command. */
export interface Language {
  readonly id: string;
  readonly title: string;
  /** Lower case, with the dot. */
  readonly extensions: readonly string[];
  readonly flags: readonly string[];
  readonly libs: readonly string[];
  readonly build?: readonly string[];
  /** The build only looks for syntax errors and makes no file. It is handed these of aval's own files. */
  readonly syntaxCheckFiles?: readonly string[];
  readonly run: readonly string[];
  /** Those of aval's own files that `run` needs. */
  readonly runFiles?: readonly string[];
  /** What the language's runtime may take over the memory limit. */
  readonly extraMemoryKb?: number;
  /** A pattern that the runtime's own report of a failed allocation matches, on stderr. */
  readonly outOfMemory?: string;
  /** A pattern that only a file that can start a program matches. */
  readonly mainMarker?: string;
  /** The statement that sends buffered output on its way. */
  readonly flush?: string;
}

/** All that is needed to build and run a program, on this machine or another. */
export interface Program {
  /** What to call it in messages. */
  readonly name: string;
  readonly language: Language;
  readonly entry: string;
  readonly files: readonly NamedFile[];
}
