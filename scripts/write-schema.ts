/** Remakes the JSON Schema that ships with aval. Run it after a change to src/suite/schema.ts. */
import { packagePath } from '../src/node/files/package.js';
import { writeWhole } from '../src/node/files/write.js';
import { suiteJsonSchema } from '../src/suite/json-schema.js';

writeWhole(packagePath('schema/suite.schema.json'), `${JSON.stringify(suiteJsonSchema(), null, 2)}\n`);
