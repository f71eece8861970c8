/** Reads the claims of a launch token that has been verified. */
import * as z from 'zod';
import { SignInRefused } from '../errors.js';
import { IdSchema, OptionalTextSchema, PersonSchema } from './fields.js';
import { courseRole, fullName, type Member } from './member.js';
import { SCORE_SCOPE } from './scores.js';

export interface Launch {
  readonly member: Member;
  /** The course in the platform. One deployment can serve many courses, so the caller must check the ID. */
  readonly context: { readonly id: string; readonly title?: string };
  /** The activity that was opened. */
  readonly custom: Readonly<Record<string, string>>;
  readonly targetUrl?: string;
  readonly locale?: string;
  readonly membersUrl?: string;
  /** The activity's column in the gradebook. It is absent unless the tool may send scores. */
  readonly lineItemUrl?: string;
}

const LTI = 'https://purl.imsglobal.org/spec/lti/claim/';
const ROSTER = 'https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice';
const GRADES = 'https://purl.imsglobal.org/spec/lti-ags/claim/endpoint';

/** Moodle is written in PHP, where an empty object becomes an empty list. */
const optional = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
const TitledSchema = z.object({ id: IdSchema, title: OptionalTextSchema });
const ClaimsSchema = PersonSchema.extend({
  sub: IdSchema,
  locale: OptionalTextSchema,
  roles: z.array(z.string()),
  context: TitledSchema,
  resource_link: TitledSchema,
  target_link_uri: OptionalTextSchema,
  custom: optional(z.record(z.string(), OptionalTextSchema)),
  lis: optional(z.object({ person_sourcedid: OptionalTextSchema })),
  ext: optional(z.object({ user_username: OptionalTextSchema })),
  launch_presentation: optional(z.object({ locale: OptionalTextSchema })),
  roster: optional(z.object({ context_memberships_url: OptionalTextSchema })),
  grades: optional(z.object({ scope: z.array(z.string()), lineitem: OptionalTextSchema })),
});

export function readLaunch(token: Readonly<Record<string, unknown>>, deploymentId: string): Launch {
  if (token[`${LTI}version`] !== '1.3.0') throw new SignInRefused('the launch is not of LTI version 1.3.0');
  if (token[`${LTI}message_type`] !== 'LtiResourceLinkRequest')
    throw new SignInRefused('the launch does not open an activity. aval supports no other kind, such as deep linking');
  if (IdSchema.safeParse(token[`${LTI}deployment_id`]).data !== deploymentId)
    throw new SignInRefused('the launch is for another deployment ID than the one in the settings');
  if (!token.sub) throw new SignInRefused('the launch is anonymous. Sign in to the platform first');

  const parsed = ClaimsSchema.safeParse(withShortNames(token));
  if (!parsed.success) throw new SignInRefused(`the launch has no valid "${parsed.error.issues[0]?.path.join('.')}"`);
  const claims = parsed.data;
  const custom = Object.entries(claims.custom ?? {}).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return {
    member: {
      userId: claims.sub,
      role: courseRole(claims.roles),
      name: fullName(claims),
      email: claims.email,
      sourcedId: claims.lis?.person_sourcedid,
      username: claims.ext?.user_username,
    },
    context: claims.context,
    custom: Object.fromEntries(custom),
    targetUrl: claims.target_link_uri,
    locale: claims.launch_presentation?.locale ?? claims.locale,
    membersUrl: claims.roster?.context_memberships_url,
    lineItemUrl: claims.grades?.scope.includes(SCORE_SCOPE) ? claims.grades.lineitem : undefined,
  };
}

/** The claims of OpenID Connect have plain names. Those of LTI are named by URLs. */
function withShortNames(token: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const { sub, locale, name, given_name, family_name, email } = token;
  const lti = Object.entries(token).filter(([url]) => url.startsWith(LTI));
  return {
    ...Object.fromEntries(lti.map(([url, value]) => [url.slice(LTI.length), value])),
    ...{ sub, locale, name, given_name, family_name, email },
    roster: token[ROSTER],
    grades: token[GRADES],
  };
}
