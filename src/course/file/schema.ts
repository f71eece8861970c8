import * as z from 'zod';
import { quote } from '../../core/format/stated.js';
import { name, nonNegative, path, refuse, size, whole, words, yamlNumber, yamlText } from '../../core/format/values.js';
import { LOCALES } from '../../core/messages/catalogue.js';
import { isSecureUrl } from '../../node/secure-url.js';
import type { YamlFormat } from '../../node/yaml/read.js';
import { penalty, period, timeZone } from '../../policy/schema.js';

/** Links and tokens travel to these addresses, so they must be encrypted unless they stay on the machine. */
const address = yamlText.transform((text, context) => {
  if (isSecureUrl(text)) return text;
  return refuse(context, { message: `${quote(text)} is not an https address`, advice: 'start it with https://' });
});

const siteAddress = address.transform((text, context) => {
  const { origin, href } = new URL(text);
  if (href === `${origin}/`) return origin;
  return refuse(context, { message: 'the site needs a host name of its own, with no path', advice: `write ${origin}` });
});

const staffRole = yamlText.toLowerCase().pipe(z.enum(['instructor', 'marker']));

const staffMember = z.union([
  staffRole.transform((role) => ({ role, name: undefined, email: undefined })),
  z.strictObject({ role: staffRole, name: name.optional(), email: name.optional() }),
]);

const assignment = z.strictObject({
  suite: path,
  id: name.optional(),
  title: name.optional(),
  opens: yamlText.optional(),
  deadline: yamlText.optional(),
  grace: period.optional(),
  penalty: penalty.optional(),
  closes: yamlText.optional(),
  attempts: whole(1, 10_000).optional(),
  counts: yamlText
    .toLowerCase()
    .pipe(z.enum(['last', 'best']))
    .optional(),
  weight: nonNegative.optional(),
});

const oidc = z.strictObject({
  issuer: address,
  clientId: name,
  claim: name.optional(),
  scopes: words.optional(),
});

const lti = z.strictObject({
  issuer: name,
  clientId: name,
  deploymentId: name,
  authUrl: address,
  tokenUrl: address,
  keysUrl: address,
  course: name.optional(),
  id: z.enum(['userId', 'sourcedId', 'username', 'email']).optional(),
});

const schema = z.strictObject({
  format: yamlNumber(z.literal(1)).optional(),
  title: name.optional(),
  timeZone: timeZone.optional(),
  locale: z.enum(LOCALES).optional(),
  url: siteAddress.optional(),
  roster: path.optional(),
  staff: z.record(z.string(), staffMember).nullish(),
  assignments: z.array(assignment).nullish(),
  maxUpload: size.optional(),
  oidc: oidc.optional(),
  lti: lti.optional(),
});

export type CourseFields = z.infer<typeof schema>;
export type AssignmentFields = z.infer<typeof assignment>;
export type OidcFields = z.infer<typeof oidc>;
export type LtiFields = z.infer<typeof lti>;

export const COURSE_FORMAT: YamlFormat<CourseFields> = { schema, prose: ['title'], maxListItems: 200 };
