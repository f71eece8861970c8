import type * as z from 'zod';
import type { PersonSchema } from './fields.js';

export interface Member {
  /** The platform's own ID. It is the same in a launch, the roster and a score. */
  readonly userId: string;
  readonly role: 'student' | 'instructor' | 'marker' | 'other';
  readonly name?: string;
  readonly email?: string;
  /** The institution's ID: "ID number" in Moodle, "SIS ID" in Canvas. */
  readonly sourcedId?: string;
  /** Only Moodle sends it. */
  readonly username?: string;
}

/**
 * What comes before the name of a role in the course, unless it is in the short form. A role in the institution or the
 * system has another prefix, so it matches nothing: the teacher of one course may be a student in this one.
 */
const COURSE_ROLE_PREFIX = /^(http:\/\/purl\.imsglobal\.org\/vocab\/lis\/v2\/membership[#/]|urn:lti:role:ims\/lis\/)/;
/** There are narrower forms too, such as `TeachingAssistantSection`. */
const ASSISTANT = /^(Instructor[#/])?TeachingAssistant/;

export function courseRole(roles: readonly string[]): Member['role'] {
  const names = roles.map((role) => role.trim().replace(COURSE_ROLE_PREFIX, ''));
  // Canvas gives an assistant the role Instructor as well.
  if (names.some((name) => ASSISTANT.test(name))) return 'marker';
  if (names.includes('Instructor')) return 'instructor';
  return names.includes('Learner') ? 'student' : 'other';
}

export function fullName({ name, given_name, family_name }: z.infer<typeof PersonSchema>): string | undefined {
  return name ?? ([given_name, family_name].filter(Boolean).join(' ') || undefined);
}
