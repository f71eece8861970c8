/** Puts results into words, with the help of the registered kinds. */

import type { PartNotes, SubmissionNotes, TestKind, TestNotes } from './kinds/kind.js';
import { type Locale, sayByKind } from './messages/catalogue.js';
import { findingMessages } from './messages/findings.js';
import type { SubmissionFields } from './model/extensions.js';
import type { CommonFinding, Finding } from './model/finding.js';
import type { Outcome } from './model/outcome.js';
import type { Part, SubmissionScore, TestResult } from './model/results.js';
import { partKindOf, TEST_KINDS } from './registry.js';

export function sayFinding(finding: Finding, locale: Locale): string {
  if (isCommon(finding)) return sayByKind(findingMessages[locale], finding);
  return askKinds((kind) => kind.sayFinding?.(finding, locale)) ?? '';
}

export function sayFindings({ findings }: Pick<Outcome, 'findings'>, locale: Locale = 'en'): string[] {
  return findings.map((finding) => sayFinding(finding, locale));
}

/** The finding that best says why a test failed. Some findings are only remarks beside the real mistake. */
export function mainFinding({ findings }: Pick<Outcome, 'findings'>): Finding | undefined {
  return findings.find((each) => each.kind !== 'also-spaces' && !(each.kind === 'windows-only' && each.harmless));
}

export function describeTest(outcome: Outcome | TestResult, locale: Locale): TestNotes {
  return askKinds((kind) => kind.describeTest?.(outcome, locale)) ?? {};
}

export function describeSubmission(result: SubmissionScore, locale: Locale): SubmissionNotes | undefined {
  return askKinds((kind) => kind.describeSubmission?.(result, locale));
}

export function nameMistake(outcome: Outcome, all: readonly Outcome[] = []): string | undefined {
  return askKinds((kind) => kind.nameMistake?.(outcome, all));
}

/** The parts other than the tests that have their points, each with its title and label. */
export function describeParts(
  result: SubmissionScore,
  locale: Locale,
): (Part & PartNotes & { readonly points: number })[] {
  return result.parts.flatMap((part) => {
    const { kind, points } = part;
    return kind === 'tests' || points === null
      ? []
      : { ...part, points, ...partKindOf(part).describe(part, result, locale) };
  });
}

/** A part that checks the work, and so passes or fails. */
export type PartCheck = Pick<Part, 'id'> &
  PartNotes &
  Required<Pick<PartNotes, 'status'>> & { readonly points: number };

export function describePartChecks(result: SubmissionScore, locale: Locale): PartCheck[] {
  return describeParts(result, locale).flatMap(({ id, points, title, label, status, details }) =>
    status ? { id, points, title, label, status, details } : [],
  );
}

/** The fields of a result that the kinds of test have added. */
export function kindFieldsOf(result: SubmissionScore): SubmissionFields {
  return Object.fromEntries(
    Object.entries(result).filter(([key]) => TEST_KINDS.some(({ submissionFields = {} }) => key in submissionFields)),
  );
}

function isCommon(finding: Finding): finding is CommonFinding {
  return finding.kind in findingMessages.en;
}

function askKinds<T>(ask: (kind: TestKind) => T | undefined): T | undefined {
  return TEST_KINDS.map(ask).find((answer) => answer !== undefined);
}
