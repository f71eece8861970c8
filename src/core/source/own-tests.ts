/** Recognises the tests that students write for their own work. */
import type { SupportFiles } from '../host.js';
import type { NamedFile } from '../model/program.js';
import { toText } from '../text/bytes.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { isImportedBy } from './outline.js';

const TEST_NAME = /^tests?e?s?[_-]|[_.-](test|spec)s?$|.Tests?$/;

/** The name of a test beside some work, such as `test_lab.py`. Beginners give a bare `test.c` to their program too. */
export function isNamedAsTestOfWork(path: string): boolean {
  return TEST_NAME.test(stemOf(path));
}

export function hasTestName(path: string): boolean {
  return isNamedAsTestOfWork(path) || /(^|\/)(teste?s?\/|test[^/]*$)/i.test(path);
}

/** A name is not enough. The file must also use a test framework, assert something, or use some of `work`. */
export async function isOwnTest(support: SupportFiles, file: NamedFile, work: readonly NamedFile[]): Promise<boolean> {
  const text = toText(file.content);
  if (/\b(import|from|include|require)\b.*\b(unittest|pytest|junit|gtest|node:test)\b/.test(text)) return true;
  if (!hasTestName(file.path)) return false;
  if (/\bassert/.test(text) || work.some(({ path }) => text.includes(fileNameOf(path)))) return true;
  return (await Promise.all(work.map(({ path }) => isImportedBy(support, [file], path)))).includes(true);
}
