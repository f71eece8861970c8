import { EvaluatorSchema } from '../../model/comparison.js';
import { type Data, variant } from '../../model/schema.js';

/** The suite's interactor reads the test's input and converses with the program. A checker may then judge its log. */
export const InteractiveTaskSchema = variant('interactive', {
  interactor: EvaluatorSchema,
  checker: EvaluatorSchema.optional(),
});

export type InteractiveTask = Data<typeof InteractiveTaskSchema>;
