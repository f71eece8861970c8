/** The first step of a launch: the platform sends the browser to the tool, which sends it back to ask for a token. */
import { randomBytes } from 'node:crypto';
import { SignInRefused } from '../errors.js';
import type { LtiSettings } from './settings.js';

/** `url` is where to send the browser. The caller keeps the rest until the launch arrives. */
export interface LtiLogin {
  readonly url: string;
  readonly state: string;
  readonly nonce: string;
}

export function startLogin(settings: LtiSettings, launchUrl: string, params: URLSearchParams): LtiLogin {
  if (params.get('iss') !== settings.issuer)
    throw new SignInRefused('the launch comes from another platform than the issuer in the settings');
  const differs = (name: string, expected: string) => (params.get(name) || expected) !== expected;
  if (differs('client_id', settings.clientId))
    throw new SignInRefused('the launch is for another client ID than the one in the settings');
  // The standard has the first name. Canvas documents the second.
  if (differs('lti_deployment_id', settings.deploymentId) || differs('deployment_id', settings.deploymentId))
    throw new SignInRefused('the launch is for another deployment ID than the one in the settings');
  const loginHint = params.get('login_hint');
  if (!loginHint) throw new SignInRefused('the launch has no login hint');

  const [state, nonce] = [randomText(), randomText()];
  const messageHint = params.get('lti_message_hint');
  const query = {
    scope: 'openid',
    response_type: 'id_token',
    response_mode: 'form_post',
    prompt: 'none',
    client_id: settings.clientId,
    // Never `target_link_uri`: anyone can write that parameter.
    redirect_uri: launchUrl,
    login_hint: loginHint,
    ...(messageHint !== null && { lti_message_hint: messageHint }),
    state,
    nonce,
  };
  const url = new URL(settings.authUrl);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return { url: url.href, state, nonce };
}

function randomText(): string {
  return randomBytes(24).toString('base64url');
}
