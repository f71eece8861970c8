import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { translate } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { errorMessages } from './messages/errors.js';

/** A request that the site will not serve. The app shows its text in the visitor's language. */
export class Refusal extends InputError {
  constructor(
    readonly status: ContentfulStatusCode,
    say: (messages: typeof errorMessages.en) => string,
    readonly retryAfterSeconds?: number,
  ) {
    super(translate(errorMessages, say));
  }
}

/** This is also the answer for another student's work, so that it does not show what exists. */
export function notFound(): Refusal {
  return new Refusal(404, (m) => m.notFound);
}
