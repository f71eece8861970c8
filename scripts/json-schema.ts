import * as z from 'zod';
import { suiteSchema } from '../src/suite/schema.js';

/** The JSON Schema of a suite file, for editors. Draft 7 is the latest version that all editors support. */
export function suiteJsonSchema(): object {
  return { ...z.toJSONSchema(suiteSchema, { io: 'input', target: 'draft-7' }), title: 'An aval suite' };
}
