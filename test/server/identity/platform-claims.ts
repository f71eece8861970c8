/** The names that LTI uses, and how the stand-in platform describes a member. Nothing here comes from `src/`. */
export const LTI = 'https://purl.imsglobal.org/spec/lti/claim/';
export const ROSTER_CLAIM = 'https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice';
export const GRADES_CLAIM = 'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint';
export const ROSTER_SCOPE = 'https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly';
export const SCORE_SCOPE = 'https://purl.imsglobal.org/spec/lti-ags/scope/score';
export const VOCABULARY = 'http://purl.imsglobal.org/vocab/lis/v2/';

const ROLES = {
  student: ['membership#Learner'],
  instructor: ['membership#Instructor'],
  marker: ['membership#Instructor', 'membership/Instructor#TeachingAssistant'],
  other: ['membership#Mentor'],
};

export interface PlatformMember {
  readonly userId: string;
  readonly role: keyof typeof ROLES;
  readonly name?: string;
  readonly email?: string;
  readonly sourcedId?: string;
  readonly username?: string;
  readonly status?: 'Active' | 'Inactive' | 'Deleted';
}

export function launchClaims({ userId, role, name, email, sourcedId, username }: PlatformMember) {
  return {
    sub: userId,
    name,
    email,
    // Everyone teaches somewhere in this institution, which must give them no rights in the course.
    [`${LTI}roles`]: [...ROLES[role], 'institution/person#Instructor'].map((name) => VOCABULARY + name),
    [`${LTI}lis`]: { person_sourcedid: sourcedId ?? '$Person.sourcedId' },
    [`${LTI}ext`]: { user_username: username },
  };
}

export function rosterRow({ userId, role, name, email, sourcedId, username, status }: PlatformMember) {
  return {
    user_id: userId,
    status: status ?? 'Active',
    roles: ROLES[role].map((name) => VOCABULARY + name),
    name,
    email,
    lis_person_sourcedid: sourcedId ?? '',
    ext_user_username: username,
  };
}
