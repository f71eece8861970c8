/** Reads the members of a course, with LTI's Names and Role Provisioning Services. */
import * as z from 'zod';
import { ServiceError } from '../errors.js';
import { parseReply, type Reply } from '../request.js';
import type { AccessTokens } from './access-tokens.js';
import { IdSchema, OptionalTextSchema, PersonSchema } from './fields.js';
import { courseRole, fullName, type Member } from './member.js';

const ROSTER_SCOPE = 'https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly';
const ROSTER_TYPE = 'application/vnd.ims.lti-nrps.v2.membershipcontainer+json';
const MAX_PAGES = 500;
const MAX_MEMBERS = 50_000;

const RowSchema = PersonSchema.extend({
  user_id: IdSchema,
  roles: z.array(z.string()),
  status: OptionalTextSchema,
  lis_person_sourcedid: OptionalTextSchema,
  ext_user_username: OptionalTextSchema,
});
const PageSchema = z.object({ members: z.array(RowSchema) });

/** Returns all the active members or fails, because a part of a roster would look as if the others had left. */
export async function readRoster(tokens: AccessTokens, firstUrl: string): Promise<Member[]> {
  const members = new Map<string, Member>();
  const visited = new Set<string>();
  let url: string | undefined = firstUrl;
  while (url !== undefined) {
    if (visited.has(url)) throw new ServiceError(url, 'sent a roster whose pages link to each other in a circle');
    if (visited.size === MAX_PAGES) throw new ServiceError(url, `sent a roster of more than ${MAX_PAGES} pages`);
    visited.add(url);
    const reply = await tokens.request(ROSTER_SCOPE, url, { headers: { Accept: ROSTER_TYPE } });
    for (const row of parseReply(reply, PageSchema, 'the roster').members)
      if ((row.status ?? 'Active').toLowerCase() === 'active') members.set(row.user_id, toMember(row));
    if (members.size > MAX_MEMBERS) throw new ServiceError(url, `sent a roster of more than ${MAX_MEMBERS} members`);
    url = nextPage(reply);
  }
  return [...members.values()];
}

function toMember(row: z.infer<typeof RowSchema>): Member {
  return {
    userId: row.user_id,
    role: courseRole(row.roles),
    name: fullName(row),
    email: row.email,
    sourcedId: row.lis_person_sourcedid,
    username: row.ext_user_username,
  };
}

function nextPage({ url, headers }: Reply): string | undefined {
  const links = [...(headers.get('Link') ?? '').matchAll(/<([^<>]*)>([^<]*)/g)];
  const target = links.find(([, , parameters = '']) => relations(parameters).includes('next'))?.[1];
  if (target === undefined) return undefined;
  const next = URL.canParse(target, url) ? new URL(target, url) : undefined;
  // The request for that page would carry the access token.
  if (next?.origin !== new URL(url).origin)
    throw new ServiceError(url, 'sent a roster whose next page is on another site');
  return next.href;
}

function relations(parameters: string): string[] {
  const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/.exec(parameters.toLowerCase()) ?? [];
  return (quoted ?? bare ?? '').split(' ');
}
