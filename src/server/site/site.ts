import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { Locale } from '../../core/messages/catalogue.js';
import type { Person } from '../../course/model.js';
import type { RunningCourse } from '../../course/running-course.js';
import type { OidcClient } from '../identity/oidc.js';
import type { Lms } from './lms/lms.js';

/** What the routes of a course's site share. */
export interface Site {
  readonly running: RunningCourse;
  /** The address that people open, with no slash at its end. */
  readonly origin: string;
  readonly oidc?: OidcClient;
  readonly lms?: Lms;
}

export interface SiteEnv {
  readonly Bindings: HttpBindings;
  readonly Variables: {
    readonly site: Site;
    readonly locale: Locale;
    /** Absent for someone who is not signed in. */
    readonly visitor: Person | undefined;
    /** Lets another site show this reply in a frame. */
    readonly mayBeFramed: boolean | undefined;
  };
}

export type SiteApp = Hono<SiteEnv>;

/** One request. */
export type Visit = Context<SiteEnv>;
