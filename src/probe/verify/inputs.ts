import type { Host } from '../../core/host.js';
import { count } from '../../core/messages/catalogue.js';
import { JudgeError } from '../../core/messages/errors.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import { listed } from '../../core/text/listed.js';
import { complaintAbout } from '../validate.js';
import type { VerifyCheck } from './verification.js';

/** Checks that the validators accept every input, except those that have not been generated yet. */
export async function checkInputs(host: Host, suite: Suite | SuiteDraft): Promise<VerifyCheck[]> {
  const inputs = suite.tests.flatMap(({ id, input }) => {
    const validators = suite.validatorsByTest?.get(id) ?? suite.validators;
    return validators.length > 0 && input instanceof Uint8Array ? [{ id, input, validators }] : [];
  });
  if (inputs.length === 0) return [];
  const check = { kind: 'inputs', subject: 'inputs' } as const;
  try {
    const complaints = await Promise.all(
      inputs.map(async ({ id, input, validators }) => {
        const complaint = await host.slots.share(() => complaintAbout(host, validators, input));
        return complaint === undefined ? [] : [`${id} is illegal: ${complaint}`];
      }),
    );
    const illegal = complaints.flat();
    if (illegal.length > 0) return [{ ...check, status: 'failed', detail: listed(illegal, 10, '\n') }];
    return [{ ...check, status: 'passed', detail: count(inputs.length, 'legal input') }];
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return [{ ...check, status: 'judge-error', detail: error.message }];
  }
}
