import * as z from 'zod';
import type { PartFormat, SuiteSource } from '../../format/format.js';
import { setting } from '../../format/stated.js';
import { amount, type SettingsOf, settings, writeAmount, yamlBoolean } from '../../format/values.js';
import type { MemoryCheck } from './model.js';

const suiteKeys = {
  memoryCheck: z
    .union([
      yamlBoolean,
      settings({
        penalty: amount.describe(
          'What memory errors cost, such as `20%` or `2 points`. By default they are only reported.',
        ),
        leaks: yamlBoolean.describe('Whether memory that is never freed is an error. Default true.'),
      }),
    ])
    .describe("Runs C and C++ programs again with the compiler's sanitizers, to find invalid accesses and leaks."),
};

export const memoryFormat: PartFormat<MemoryCheck> = {
  suiteKeys,
  read({ layers }: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const stated = setting(layers, 'memoryCheck')?.value;
    if (!stated) return [];
    const { penalty, leaks = true } = stated === true ? {} : stated;
    return [{ kind: 'memory', id: 'memory', penalty, scope: leaks ? 'all' : 'accesses' }];
  },
  write: ([own]) =>
    own ? { memoryCheck: { penalty: own.penalty && writeAmount(own.penalty), leaks: own.scope === 'all' } } : {},
};
