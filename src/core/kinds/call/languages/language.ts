import type { SupportFiles } from '../../../host.js';
import type { NamedFile, Program } from '../../../model/program.js';
import { findInCode } from '../../../source/search.js';
import { toBytes } from '../../../text/bytes.js';
import { sha256 } from '../../../text/sha256.js';

export interface Call {
  readonly text: string;
  /** The name of the function that a compiled driver has for it. */
  readonly name: string;
  /** What the compiler has shown about it so far, in a language where the driver's code depends on that. */
  readonly isVoid?: boolean;
  readonly needsInstance?: boolean;
}

/** How calls are made in one language. */
export interface CallLanguage {
  /** The driver for these calls. With no calls, it builds exactly when the student's own code does. */
  assemble(support: SupportFiles, program: Program, calls: readonly Call[]): Promise<Program>;
  /** Files to add to the working folder of each run. */
  runFiles?(support: SupportFiles, driver: Program, call: Call): Promise<NamedFile[]>;
  /** Makes stderr and the driver's files agree with the student's own line numbers. */
  restore?(driver: Program, stderr: string): { readonly program: Program; readonly stderr: string };
  /** Present when the calls are compiled into the driver. */
  readonly compiled?: {
    /** Calls share a driver only if this is the same, so that no call changes how another is compiled. */
    contextOf(support: SupportFiles, program: Program, call: Call): Promise<string>;
    /** The errors in a log that are about this call. */
    errorsOf(log: string, driver: Program, call: Call): string[];
    /** The same call in another form, if these errors show that it needs one. */
    retry?(call: Call, errors: string): Call | undefined;
    /** A file that has a syntax error exactly when the call has one. */
    alone(call: Call, program: Program): NamedFile;
  };
}

export function callOf(text: string): Call {
  return { text, name: `aval_call_${sha256(toBytes(text)).slice(0, 12)}` };
}

export function defines(program: Program, pattern: string): boolean {
  return findInCode(program, new RegExp(pattern)).length > 0;
}

export function sourceFile(path: string, text: string): NamedFile {
  return { path, content: toBytes(text), provided: true };
}

export function supportFile(support: SupportFiles, name: string, path = `.aval/${name}`): NamedFile {
  return { path, content: support.supportFile(name), provided: true };
}
