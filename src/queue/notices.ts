/**
 * What workers and coordinators tell each other, and the rule by which both know who takes what. A worker never opens
 * a lane that it does not fit, so to decline costs no attempt and no polling.
 */
import * as z from 'zod';
import { toolsOf } from '../core/languages/command.js';
import { ISOLATIONS } from '../core/model/isolation.js';
import { type Language, LanguageSchema } from '../core/model/program.js';

const language: z.ZodType<Language> = LanguageSchema;

/** What all the workers of one batch have in common. */
const TermsSchema = z.object({ build: z.string(), isolation: z.enum(ISOLATIONS), supervised: z.boolean() });

/** A worker's notice. Other builds read it to say why the worker is of no use to them, so fields may only be added. */
export const OfferSchema = TermsSchema.extend({
  id: z.string(),
  name: z.string(),
  jobs: z.int().positive(),
  /** Versions, by `toolchainName`. Null for one that it has looked for and lacks. */
  toolchains: z.record(z.string(), z.string().nullable()),
});

/** One BullMQ queue: the jobs of one batch that need the same toolchains. */
const LaneSchema = z.object({
  name: z.string().regex(/^[0-9a-f]{32}$/),
  cold: z.boolean(),
  needs: z.array(z.object({ language, version: z.string() })),
});

/** A coordinator's notice. */
export const CallSchema = TermsSchema.extend({
  batch: z.string(),
  /** Workers are to say what they have for these. */
  languages: z.array(language),
  lanes: z.array(LaneSchema),
});

export type Terms = z.output<typeof TermsSchema>;
export type Offer = z.output<typeof OfferSchema>;
export type LaneNotice = z.output<typeof LaneSchema>;
export type Call = z.output<typeof CallSchema>;

/** Languages that differ only in their flags have one toolchain. */
export function toolchainName(language: Language): string {
  return toolsOf(language).join('+');
}

/** Undefined until the worker has looked. */
export function versionOn(worker: Offer, toolchain: string): string | null | undefined {
  return Object.hasOwn(worker.toolchains, toolchain) ? worker.toolchains[toolchain] : undefined;
}

/** Why a worker declines a whole batch, if it does. */
export function objection(worker: Terms, batch: Terms): string | undefined {
  if (worker.build !== batch.build) return `it runs aval ${worker.build}, and the batch is for aval ${batch.build}`;
  if (worker.isolation !== batch.isolation)
    return `its isolation is "${worker.isolation}", and the batch is for "${batch.isolation}"`;
  if (worker.supervised === batch.supervised) return undefined;
  return `it ${worker.supervised ? 'measures' : 'cannot measure'} CPU time and memory, unlike the batch's other workers`;
}

/** Why a worker declines a lane of a batch that it serves, if it does. */
export function lack(worker: Offer, { needs }: LaneNotice): string | undefined {
  for (const { language, version } of needs) {
    const own = versionOn(worker, toolchainName(language));
    if (own === version) continue;
    return own ? `it has ${own}, and the batch is for ${version}` : `it has no ${toolchainName(language)}`;
  }
  return undefined;
}
