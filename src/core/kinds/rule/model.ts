import * as z from 'zod';
import { SourcePlaceSchema } from '../../model/finding.js';
import type { Amount } from '../../model/results.js';
import { type Data, number, string, strings, variant } from '../../model/schema.js';

const within = { in: string.optional() };

/** What a rule asks of the source. */
const DemandSchema = z.discriminatedUnion('kind', [
  variant('require-recursion', within),
  variant('require-function', { name: string }),
  variant('forbid-loops', within),
  variant('forbid-calls', { names: strings, ...within }),
  variant('forbid-imports', { names: strings }),
  variant('allow-imports', { names: strings }),
]);

export const RuleResultSchema = z.object({
  demand: DemandSchema,
  state: z.enum(['kept', 'broken', 'waived', 'unchecked']),
  /** Why it is broken or was not checked, where the lines alone do not say. */
  cause: z.enum(['no-function', 'unreached', 'not-built', 'language', 'syntax', 'unsure']).optional(),
  /** The first few lines that show it. */
  places: z.array(SourcePlaceSchema).optional(),
  /** How many more lines there are. */
  morePlaces: number.optional(),
});

export type Demand = Data<typeof DemandSchema>;
export type RuleResult = Data<typeof RuleResultSchema>;

export interface Rule {
  readonly kind: 'rule';
  readonly id: string;
  readonly demand: Demand;
  /** Without one, the rule is only reported. */
  readonly penalty?: Amount;
}

declare module '../../model/extensions.js' {
  interface PartFields {
    readonly rule?: RuleResult;
  }
}
