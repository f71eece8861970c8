/** What the platform (the LMS) shows after an administrator has registered the tool (aval). */
export interface LtiSettings {
  readonly issuer: string;
  readonly clientId: string;
  readonly deploymentId: string;
  /** Where the browser goes to get a launch token. */
  readonly authUrl: string;
  /** Where aval gets access tokens for the roster and the grades. */
  readonly tokenUrl: string;
  /** The platform's public keys. */
  readonly keysUrl: string;
}
