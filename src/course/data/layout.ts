import { dirname, join, resolve } from 'node:path';
import { coursePathOf } from '../file/read.js';

/** The paths in a data folder. */
export interface Layout {
  readonly database: string;
  /** See `files.ts`. */
  readonly files: string;
  /** The markers' files, in a folder for each assignment. */
  readonly marks: string;
  /** An output folder for each assignment. aval can make these again, so a backup leaves them out. */
  readonly reports: string;
  /** The bundles and self-check pages. aval can make these again too. */
  readonly handouts: string;
  /** It is emptied at each start. */
  readonly temporary: string;
  /** The address at which a running site takes commands. */
  readonly control: string;
}

export function layoutOf(data: string): Layout {
  return {
    database: join(data, 'course.db'),
    files: join(data, 'files'),
    marks: join(data, 'marks'),
    reports: join(data, 'cache', 'reports'),
    handouts: join(data, 'cache', 'handouts'),
    temporary: join(data, 'cache', 'temporary'),
    control: join(data, 'cache', 'control'),
  };
}

/** The absolute path of a course's data folder. By default it is `data`, beside the course file. */
export function dataFolderOf(course: string, given: string | undefined): string {
  return resolve(given ?? join(dirname(coursePathOf(course)), 'data'));
}
