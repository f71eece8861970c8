import type { Layout } from './layout.js';

/**
 * Sites change the name part, and versions differ in what follows the plugin: `/`, `_/` or `_`. The number is a
 * participant's or a group's. The default group, of the students who are in no group, has none.
 */
const ENTRY = /^([^/]*?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_?\/|_)(.*)$/s;

export const moodle: Layout = {
  name: 'Moodle',
  claim({ path }) {
    const [, name = '', id = name, plugin, file = ''] = ENTRY.exec(path) ?? [];
    if (id === '') return [];
    return [{ id, path: plugin === 'file' ? file : `${plugin}/${file}`, ...(name !== '' && { student: { name } }) }];
  },
};
