import { join } from 'node:path';
import { combineMarks, decisionsFrom } from '../../src/marks/combine.js';
import { readMarks } from '../../src/marks/read.js';
import { folderWith } from '../support/folder.js';

export const [OLD, NEW] = ['f00000000000', 'f11111111111'];

export const classWith = (files = NEW) => ({
  suite: 'lab',
  rubric: [
    { id: 'names', title: 'Clear names', points: 1, levels: [] },
    { id: 'design', title: 'Design', points: 2, levels: [{ points: 1, title: 'Partly divided' }] },
  ],
  works: [{ ids: ['007'], files }, { ids: ['s2', 's3'], files }, { ids: ['absent'] }],
  names: new Map([['007', 'Student Seven']]),
});

/** Reads a folder of marks. `marks` has the points of each work, by its first id. */
export async function readFolder(files, marked = classWith(), previous = undefined) {
  const folder = folderWith(files);
  const read = await readMarks([folder], marked, previous);
  const combined = combineMarks(read.sources, marked);
  const decisions = Object.fromEntries(combined.works.map((each) => [each.work.ids[0], decisionsFrom(each)]));
  const short = (texts) => texts.map((text) => text.replaceAll(join(folder, '/'), ''));
  const pointsOf = (id) =>
    Object.fromEntries([...decisions[id].marks].map(([name, { mark, deducted }]) => [name, mark - deducted]));
  return {
    decisions,
    pointsOf,
    marking: { ...marked, ...read },
    errors: short(combined.errors),
    warnings: short([...read.warnings, ...combined.warnings]),
  };
}

export const markerFile = (marker, students, reusable = [], more = {}) =>
  JSON.stringify({
    format: 1,
    suite: 'lab',
    marker,
    reusable,
    students: students.map((each) => ({ id: '007', marks: [], comments: [], ...each })),
    ...more,
  });
