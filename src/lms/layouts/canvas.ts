import type { Layout } from './layout.js';

/**
 * The student's own file name may contain numbers too, so the first pair is used. Text entries and links have no file
 * id.
 */
const NAMED = /^[^/\s.A-Z]*?_(LATE_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$/s;
const ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(?:\d+_(.+)|((?:text|link)\.html))$/s;

export const canvas: Layout = {
  name: 'Canvas',
  claim({ path }) {
    const [, late, id, file, page = ''] = ANONYMOUS.exec(path) ?? NAMED.exec(path) ?? [];
    return id === undefined ? [] : [{ id, path: file ?? page, markedLate: late !== undefined }];
  },
};
