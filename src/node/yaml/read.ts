/**
 * Reads YAML that people write by hand, in four steps: decode the bytes, parse the syntax, record the position of each
 * value, and validate with a zod schema. Each step adds to one list of problems and continues with the valid parts. The
 * caller's own checks do the same, through a `Place`. At the end, the caller calls `throwProblems`.
 */

import type * as z from 'zod';
import type { Place } from '../../core/format/stated.js';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { toText } from '../../core/text/bytes.js';
import { toLf, toUtf8 } from '../../core/text/encoding.js';
import { visible } from '../../core/text/visible.js';
import { readLimited } from '../files/read.js';
import { findLongList } from './long-list.js';
import { placeIn } from './place.js';
import { type Problem, problemsError } from './problems.js';
import { validate } from './schema.js';
import { parseSyntax } from './syntax.js';
import type { TextKeys } from './traps.js';
import { type Located, locateValues } from './values.js';

export const MAX_YAML_BYTES = 4 * MB;

export interface YamlFormat<Value> extends TextKeys {
  readonly schema: z.ZodType<Value>;
  /** A longer list is refused before the file is parsed. */
  readonly maxListItems?: number;
}

export interface YamlFile<Value> {
  /** What the schema accepted: anything that was reported is left out. */
  readonly value: Value;
  readonly place: Place;
  readonly warnings: readonly string[];
}

export function readYaml<Value>(path: string, format: YamlFormat<Value>, problems: Problem[]): YamlFile<Value> {
  return parseYaml(path, readLimited(path, MAX_YAML_BYTES), format, problems);
}

/** Adds errors to `problems`. It throws them only if no part of the file is usable. */
export function parseYaml<Value>(
  name: string,
  bytes: Uint8Array,
  format: YamlFormat<Value>,
  problems: Problem[],
): YamlFile<Value> {
  const { content, encoding } = toUtf8(bytes);
  if (encoding === 'binary') throw new InputError(`${visible(name)}: this is not a text file. Save it as UTF-8 text`);
  const source = { name, text: toText(toLf(content)).replace(/\cZ\n?$/, '') };
  if (encoding === 'mixed') {
    const at = source.text.indexOf('\ufffd');
    const message = 'this file mixes UTF-8 with another encoding, such as Windows-1252';
    problems.push({ source, span: [at, at + 1], message, advice: 'type this character again, and save as UTF-8' });
  }
  const excess = format.maxListItems && findLongList(source.text, format.maxListItems);
  if (excess) {
    const message = `this item takes its list past the limit of ${format.maxListItems} items`;
    throw problemsError([...problems, { source, span: [excess, excess + 1], message, advice: 'shorten the list' }]);
  }
  const { root, invalidOffsets } = parseSyntax(source, problems);
  const empty: Located = { span: [0, 0], content: new Map(), size: 0 };
  const isEmpty = root === null || (root !== undefined && root.range[0] === root.range[1]);
  const located = isEmpty ? empty : root && locateValues(root, source, { keys: format, invalidOffsets, problems });
  if (!located) throw problemsError(problems);
  const place = placeIn(source, located, problems);
  const value = validate(format.schema, located, place);
  if (value === undefined) throw problemsError(problems);
  const warnings = encoding === 'Windows-1252' ? [`${visible(name)}: not UTF-8, so it was read as Windows-1252`] : [];
  return { value, place, warnings };
}

export function throwProblems(problems: readonly Problem[]): void {
  if (problems.length > 0) throw problemsError(problems);
}
