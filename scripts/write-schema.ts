/** Remakes the JSON Schema that ships with aval. Run it after a change to src/suite/schema.ts. */
import { packagePath } from '../src/node/files/package.js';
import { writeAtomically } from '../src/node/files/write.js';
import { suiteJsonSchema } from './json-schema.js';

writeAtomically(packagePath('schema/suite.schema.json'), `${JSON.stringify(suiteJsonSchema(), null, 2)}\n`);
