import { test } from 'vitest';
import { needsPrograms } from '../support/needs.js';
import { checkLeftovers, PROJECTS } from './leftovers.js';

test.for(Object.keys(PROJECTS))('leftovers never lower the grade of a correct upload in %s', async (name, context) => {
  needsPrograms(context, PROJECTS[name].tool);
  await checkLeftovers(PROJECTS[name], name === 'Java' ? 2 : 3);
});
