import { posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import type { Layout } from './layout.js';
import { idInName } from './plain.js';

const FIELDS = new Map([
  ['{id}', '(?<id>[^/]+?)'],
  ['{name}', '(?<name>[^/]+?)'],
  ['{file}', '(?<file>.+)'],
  ['*', '[^/]*?'],
]);

/**
 * The layout for a pattern such as `{id}_{name}_{file}`. It matches a folder, or a file with or without its extension.
 */
export function byPattern(pattern: string): Layout {
  const expression = compile(pattern);
  return {
    name: `the pattern ${pattern}`,
    claim({ path }) {
      const base = posix.basename(path);
      const withoutExtension = path.slice(0, path.length - base.length) + idInName(base);
      const candidates = pattern.includes('{file}') ? [path] : [withoutExtension, path];
      const matched = candidates.find((each) => expression.test(each));
      const { id, name, file, rest } = expression.exec(matched ?? '')?.groups ?? {};
      if (matched === undefined || !id?.trim()) return [];
      const owner = { id: id.trim(), ...(name && { student: { name: name.trim() } }) };
      if (file !== undefined) return [{ ...owner, path: file }];
      if (rest === undefined) return [{ ...owner, attempt: path, path: base, namedForStudent: true }];
      const folderEnd = matched.length - rest.length;
      return [{ ...owner, attempt: path.slice(0, folderEnd), path: path.slice(folderEnd) }];
    },
  };
}

function compile(pattern: string): RegExp {
  const parts = pattern
    .normalize('NFC')
    .replace(/\/$/, '')
    .split(/(\{[^{}]*\}|\*+)/)
    .filter(Boolean);
  const named = parts.filter((part) => part.startsWith('{'));
  const refuse = (reason: string): InputError =>
    new InputError(`the pattern ${pattern} ${reason}. Write one such as {id}_{name}_{file}, with * for any other text`);
  const unknown = named.find((part) => !FIELDS.has(part));
  if (unknown) throw refuse(`has the unknown field ${unknown}`);
  if (!named.includes('{id}')) throw refuse('has no {id}');
  if (new Set(named).size < named.length) throw refuse('has a field twice');
  if (parts.some((part, at) => FIELDS.has(part) && FIELDS.has(parts[at + 1] ?? ''))) {
    throw refuse('has two fields with nothing between them');
  }
  const source = parts.map((part) => FIELDS.get(part) ?? part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('');
  return new RegExp(`^${source}(?:/(?<rest>.*))?$`, 's');
}
