import type { SuiteDraft } from '../core/model/suite.js';
import type { HostOptions } from '../node/host.js';
import { stateOf } from './data/assignments.js';
import type { DataFolder } from './data/data-folder.js';
import type { Course, Log } from './model.js';
import type { Arrivals } from './uploads/arrivals.js';

export interface CourseOptions extends HostOptions {
  /** The URL of a Redis server, whose workers then run the students' programs. */
  readonly queue?: string;
  readonly log: Log;
  /** The time in milliseconds. By default, the machine's. */
  readonly now?: () => number;
}

/** What every part of a running course needs. */
export interface CourseContext {
  /** It is replaced when the course file is read again. */
  readonly course: Course;
  readonly data: DataFolder;
  readonly options: CourseOptions;
  readonly log: Log;
  readonly arrivals: Arrivals;
  now(): number;
  /** Reads a version of a suite from the site's copy. */
  suiteOf(version: string): Promise<SuiteDraft>;
}

/** The options for running a suite's own programs. With a queue, this machine needs no sandbox for those. */
export function authorOptions({
  queue,
  isolation = 'sandbox',
  jobs,
  cold,
}: CourseOptions): Omit<HostOptions, 'signal'> {
  return { isolation: queue === undefined ? isolation : 'auto', jobs, cold };
}

export function versionsInUse({ course, data }: Pick<CourseContext, 'course' | 'data'>): string[] {
  return course.assignments.flatMap(({ id }) => {
    const { suiteVersion, nextVersion } = stateOf(data.db, id);
    return nextVersion ? [suiteVersion, nextVersion] : [suiteVersion];
  });
}
