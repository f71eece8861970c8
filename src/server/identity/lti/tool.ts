/**
 * aval as an LTI 1.3 tool of one platform. A launch has two requests from the browser: `startLogin` answers the first,
 * and `verifyLaunch` checks the token that the second brings. That token has the URLs for `members` and `sendScore`,
 * which need no browser and can be used at any later time.
 */
import type { JWTVerifyGetKey } from 'jose';
import { checkUrlSetting } from '../../../node/secure-url.js';
import type { RequestOptions } from '../request.js';
import { AccessTokens } from './access-tokens.js';
import { parseToolKey } from './keys.js';
import { type Launch, readLaunch } from './launch.js';
import { verifyToken } from './launch-token.js';
import { type LtiLogin, startLogin } from './login.js';
import type { Member } from './member.js';
import { platformKeys } from './platform-keys.js';
import { readRoster } from './roster.js';
import { type Score, sendScore } from './scores.js';
import type { LtiSettings } from './settings.js';

export class LtiTool {
  private readonly keys: JWTVerifyGetKey;
  private readonly tokens: AccessTokens;

  constructor(
    private readonly settings: LtiSettings,
    privateKey: string,
    private readonly launchUrl: string,
    options: RequestOptions = {},
  ) {
    checkUrlSetting("the LTI platform's authentication URL", settings.authUrl);
    checkUrlSetting("the LTI platform's token URL", settings.tokenUrl);
    checkUrlSetting("the LTI platform's keys URL", settings.keysUrl);
    this.keys = platformKeys(settings.keysUrl, options);
    this.tokens = new AccessTokens(settings, parseToolKey(privateKey), options);
  }

  startLogin(params: URLSearchParams): LtiLogin {
    return startLogin(this.settings, this.launchUrl, params);
  }

  /** The caller must use each nonce only once. Otherwise a token can be replayed until it expires. */
  async verifyLaunch(idToken: string, nonce: string): Promise<Launch> {
    return readLaunch(await verifyToken(this.settings, this.keys, idToken, nonce), this.settings.deploymentId);
  }

  members(url: string): Promise<Member[]> {
    return readRoster(this.tokens, url);
  }

  sendScore(lineItemUrl: string, score: Score): Promise<void> {
    return sendScore(this.tokens, lineItemUrl, score);
  }
}
