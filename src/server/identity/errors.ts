import { InputError, JudgeError } from '../../core/messages/errors.js';

/** The provider, or the token that it sent, does not let this person in. */
export class SignInRefused extends InputError {}

/** Another server failed, took too long or sent nonsense. The message has only its host: a URL can hold a secret. */
export class ServiceError extends JudgeError {
  /** The HTTP status, if that is what was wrong. */
  readonly status: number | undefined;

  constructor(url: string, cause: string, status?: number) {
    super(`${(URL.canParse(url) && new URL(url).host) || 'the service'} ${cause}`);
    this.status = status;
  }
}

/** An OAuth error code in brackets, for a message. Any other text is left out, because it could repeat a secret. */
export function quoteErrorCode(code: unknown): string {
  return typeof code === 'string' && /^[a-z_]{1,40}$/.test(code) ? ` (${code})` : '';
}
