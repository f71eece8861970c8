/** Reads the form of a decision about one student. Times and points are written as they are in a policy. */
import type { DateTime } from 'luxon';
import type { Action, Override } from '../../course/data/history.js';
import { readTime } from '../../lms/time.js';
import { readPeriod, readPoints } from '../../policy/schema.js';
import { Refusal } from './refusal.js';

const MAX_EXTRA_ATTEMPTS = 1000;
const MAX_TEXT = 2000;

type Field = (name: string) => string;

interface Limits {
  readonly deadline?: DateTime;
  /** How many attempts the student has made. */
  readonly attempts: number;
  readonly maxScore: number;
}

export function readDecision(field: Field, limits: Limits): Action {
  const action = readAction(field, limits);
  if (field('reason') === '') throw new Refusal(422, (m) => m.needsReason);
  if (Math.max(field('reason').length, field('comment').length) > MAX_TEXT)
    throw new Refusal(422, (m) => m.textTooLong(MAX_TEXT));
  return action;
}

function readAction(field: Field, { deadline, attempts, maxScore }: Limits): Action {
  const [kind, value] = [field('kind'), field('value')];
  switch (kind) {
    case 'extension':
      return { kind, until: value === '' ? undefined : readExtension(value, deadline) };
    case 'extra-attempts':
      return { kind, count: readCount(value || '0', 0, MAX_EXTRA_ATTEMPTS) };
    case 'counting-attempt':
      if (value !== '') return { kind, number: readCount(value, 1, attempts), entry: field('entry') || undefined };
      if (field('entry') !== '') throw new Refusal(422, (m) => m.entryNeedsAttempt);
      return { kind };
    case 'override':
      if (field('outOf') !== String(maxScore)) throw new Refusal(409, (m) => m.staleForm);
      return { kind, ...readOverride(field('change'), value, maxScore), comment: field('comment') || undefined };
    default:
      throw new Refusal(400, (m) => m.badForm);
  }
}

function readExtension(text: string, deadline: DateTime | undefined): number {
  if (!deadline) throw new Refusal(422, (m) => m.noDeadline);
  const period = readPeriod(text);
  const time = period ? { end: deadline.plus(period) } : readTime(text, deadline.zoneName ?? 'UTC');
  if ('message' in time)
    throw new Refusal(422, (m) => m.badTime([time.message, time.advice].filter(Boolean).join(': ')));
  if (time.end <= deadline) throw new Refusal(422, (m) => m.notLater);
  return time.end.toMillis();
}

function readCount(text: string, least: number, most: number): number {
  const count = /^\+?\d{1,6}$/.test(text) ? Number(text) : Number.NaN;
  if (count >= least && count <= most) return count;
  throw new Refusal(422, (m) => m.badCount(least, most));
}

function readOverride(change: string, text: string, maxScore: number): Override {
  if (change === 'none' || change === 'excused') {
    // Points that were typed and then ignored would look as if they had been given.
    if (text !== '') throw new Refusal(422, (m) => m.unusedPoints);
    return change === 'excused' ? { excused: true } : {};
  }
  if (change !== 'score' && change !== 'adjust') throw new Refusal(400, (m) => m.badForm);
  const points = readPoints(text) ?? Number.NaN;
  const least = change === 'score' ? 0 : -maxScore;
  if (!(points >= least && points <= maxScore)) throw new Refusal(422, (m) => m.badPoints(least, maxScore));
  return { [change]: points, outOf: maxScore };
}
