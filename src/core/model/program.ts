import * as z from 'zod';
import { boolean, bytes, type Data, number, string, strings } from './schema.js';

/** A runner checks paths again, by the rules of its own system. */
const path = string.refine(
  (text) => !text.includes('\0') && text.split('/').every((part) => part !== '' && part !== '..'),
  'not a path inside the working folder',
);

/** A file held in memory. Its path is relative, with `/` between its parts. */
export const NamedFileSchema = z.object({
  path,
  content: bytes,
  executable: boolean.optional(),
  /** True for a file of a program that comes from the instructor, not from the student. */
  provided: boolean.optional(),
});

/** How to build and run the programs of one language. `languages/command.ts` lists the placeholders of a command. */
export const LanguageSchema = z.object({
  id: string,
  title: string,
  /** Lower case, with the dot. */
  extensions: strings,
  flags: strings,
  libs: strings,
  build: strings.optional(),
  /** Present when the build only checks the syntax and makes no file. It lists the support files that the check needs. */
  syntaxCheckFiles: z.array(path).optional(),
  run: strings,
  /** The support files that `run` needs. */
  runFiles: z.array(path).optional(),
  /** The tools that it needs besides those that its commands start, such as a test framework. */
  libraries: strings.optional(),
  /** Memory that the language's runtime may use in addition to the limit. */
  extraMemoryKb: number.optional(),
  /** A pattern that matches stderr when the runtime reports that it ran out of memory. */
  outOfMemory: string.optional(),
  /** A pattern that matches the code of a file that has a main function. */
  mainMarker: string.optional(),
  /** The statement that flushes stdout. */
  flush: string.optional(),
});

/** All that is needed to build and run a program, on this machine or another. `name` is used in messages. */
export const ProgramSchema = z.object({
  name: string,
  language: LanguageSchema,
  entry: path,
  files: z.array(NamedFileSchema),
});

export type NamedFile = Data<typeof NamedFileSchema>;
export type Language = Data<typeof LanguageSchema>;
export type Program = Data<typeof ProgramSchema>;
