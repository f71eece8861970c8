import type { Host } from '../../core/host.js';
import { sayReason } from '../../core/messages/reasons.js';
import type { Suite } from '../../core/model/suite.js';
import { findOddCharacters } from '../odd-characters.js';
import type { VerifyCheck } from './verification.js';

export async function checkCharacters(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  const doubts = await findOddCharacters(host, suite);
  if (doubts.length === 0) return [];
  const detail = doubts.map((doubt) => sayReason(doubt, '')).join('\n');
  return [{ kind: 'characters', subject: 'characters', status: 'warning', detail }];
}
