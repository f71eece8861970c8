/** Sends a grade to the platform's gradebook, with LTI's Assignment and Grade Services. */
import { InputError } from '../../../core/messages/errors.js';
import { ServiceError } from '../errors.js';
import { checkStatus } from '../request.js';
import type { AccessTokens } from './access-tokens.js';

export const SCORE_SCOPE = 'https://purl.imsglobal.org/spec/lti-ags/scope/score';
const SCORE_TYPE = 'application/vnd.ims.lis.v1.score+json';

/**
 * By default Canvas records each score as a new submission, made at that moment. That would use one of its attempts,
 * and bring its own late penalty on a grade that is sent after the deadline. Other platforms ignore this key.
 */
const CANVAS_GRADE_ONLY = { 'https://canvas.instructure.com/lti/submission': { new_submission: false } };

export interface Score {
  readonly userId: string;
  /** Null clears the grade. A bonus may take it above the maximum. */
  readonly given: number | null;
  readonly maximum: number;
  /** Moodle answers 409 unless this is in a later second than the last change to the grade. */
  readonly at: Date;
}

export async function sendScore(tokens: AccessTokens, lineItemUrl: string, score: Score): Promise<void> {
  const message = { method: 'POST', headers: { 'Content-Type': SCORE_TYPE }, body: serialize(score) };
  const reply = await tokens.request(SCORE_SCOPE, scoresUrl(lineItemUrl), message);
  if (reply.status === 409)
    throw new ServiceError(lineItemUrl, 'refused the score, because its own is as new or newer (status 409)', 409);
  checkStatus(reply, 'saving a score');
}

function serialize({ userId, given, maximum, at }: Score): string {
  const common = { userId, timestamp: at.toISOString(), ...CANVAS_GRADE_ONLY };
  if (given === null)
    return JSON.stringify({ ...common, activityProgress: 'Initialized', gradingProgress: 'NotReady' });
  // JSON writes NaN as null, which would clear the grade.
  if (!Number.isFinite(given) || !Number.isFinite(maximum) || given < 0 || maximum <= 0)
    throw new InputError(
      `LTI needs a score of 0 or more and a maximum above 0, but this is ${given} out of ${maximum}`,
    );
  const graded = { activityProgress: 'Completed', gradingProgress: 'FullyGraded' };
  return JSON.stringify({ ...common, ...graded, scoreGiven: given, scoreMaximum: maximum });
}

/** The URL of a line item in Moodle has a query string. */
function scoresUrl(lineItemUrl: string): string {
  return lineItemUrl.replace(/\/?(?=[?#]|$)/, '/scores');
}
