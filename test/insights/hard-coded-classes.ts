/**
 * Each file of `fixtures/hard-coded/` is a suite, with programs that hard-code answers and programs that do not. A model
 * wrote and labelled them. `passes` has `+` or `-` for each test, and the soak test checks it against a real run.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { fixture } from '../support/judge.js';

type Texts = Record<string, string>;

export interface LabelledClass {
  readonly name: string;
  readonly suite: { readonly tests: readonly { readonly hidden?: boolean }[] };
  readonly files?: Texts;
  readonly hardCoded: Texts;
  /** These hard-code answers too, but their literals are too usual to be flagged. */
  readonly missed?: Texts;
  readonly honest: Texts;
  readonly passes: Texts;
}

export const LABELLED_CLASSES: LabelledClass[] = readdirSync(fixture('hard-coded')).map((name) => ({
  name,
  ...parse(readFileSync(join(fixture('hard-coded'), name), 'utf8')),
}));
