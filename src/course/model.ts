import type { DateTime } from 'luxon';
import type { Locale } from '../core/messages/catalogue.js';
import type { Decisions, Student } from '../core/model/results.js';
import type { Period } from '../policy/schema.js';
import type { LtiFields, OidcFields } from './file/schema.js';

export const ROLES = ['student', 'marker', 'instructor'] as const;

export type Role = (typeof ROLES)[number];

export interface Person extends Student {
  readonly id: string;
  readonly role: Role;
  readonly email?: string;
  /** The texts by which another service may know this person, such as the id and the e-mail address. In lower case. */
  readonly identifiers: readonly string[];
}

export interface Assignment {
  readonly id: string;
  readonly title?: string;
  /** The absolute path of the suite. The site grades with a copy of it. */
  readonly suitePath: string;
  readonly opens?: DateTime;
  /** The last moment that is on time. */
  readonly deadline?: DateTime;
  readonly grace?: Period;
  readonly penalty?: Decisions['penalty'];
  /** The last moment for late work. */
  readonly closes?: DateTime;
  /** Absent when there is no limit. */
  readonly attempts?: number;
  readonly counts: 'last' | 'best';
  readonly weight: number;
}

/** A course file, with its roster. */
export interface Course {
  /** The absolute path of the file. */
  readonly path: string;
  readonly title: string;
  readonly timeZone: string;
  /** The language for a browser that asks for neither of aval's. */
  readonly locale: Locale;
  /** The address that people open, such as `https://prog1.example.edu`. */
  readonly url?: string;
  /** The absolute path of the roster. Without one, the LMS gives the students. */
  readonly roster?: string;
  /** The header of the roster's column of ids. */
  readonly idHeader?: string;
  readonly people: ReadonlyMap<string, Person>;
  readonly assignments: readonly Assignment[];
  readonly maxUploadBytes: number;
  readonly oidc?: OidcFields;
  readonly lti?: LtiFields;
  readonly warnings: readonly string[];
}

/** Writes one event to the site's log. */
export type Log = (level: 'info' | 'warning' | 'error', event: string, fields?: object) => void;

export function titleOf({ id, title }: Assignment, suite: { readonly title?: string }): string {
  return title ?? suite.title ?? id;
}
