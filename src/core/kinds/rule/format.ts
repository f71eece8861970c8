import * as z from 'zod';
import type { PartFormat, SuiteSource } from '../../format/format.js';
import { isWritten, quote, type Stated, setting } from '../../format/stated.js';
import { amount, refuse, type SettingsOf, settings, writeAmount, yamlText } from '../../format/values.js';
import type { Demand, Rule } from './model.js';

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*((\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
/** The ids of the parts that a grade often has beside its rules. */
const TAKEN = ['tests', 'memory'];

/** `sorted()` and `.sort` are read as `sorted` and `sort`. */
const functionName = yamlText.transform((text, context) => {
  const name = text
    .trim()
    .replace(/^\.|\(\)$/g, '')
    .normalize('NFC');
  const advice = 'write a name such as search or Math.max, and several in a list: [sorted, sort]';
  return NAME.test(name) ? name : refuse(context, { message: `${quote(text)} is not the name of a function`, advice });
});

const moduleName = yamlText.transform((text, context) => {
  const name = text
    .trim()
    .replace(/^<(.*)>$/, '$1')
    .replace(/\.\*$/, '');
  const advice = 'write a name such as numpy, string.h or java.util, and several in a list: [os, sys]';
  return /^[\p{L}\p{N}_$@:./+-]+$/u.test(name)
    ? name
    : refuse(context, { message: `${quote(text)} is not the name of a module`, advice });
});

function oneOrMore(name: typeof functionName, least: number) {
  return z.union([name.transform((one) => [one]), z.array(name).min(least)]);
}

function word<Word extends string>(expected: Word, verb: string, advice: string) {
  return z
    .string()
    .transform((text, context) =>
      text.toLowerCase() === expected
        ? expected
        : refuse(context, { message: `a rule cannot ${verb} ${quote(text)}`, advice }),
    );
}

const rule = settings({
  require: z
    .union([
      word('recursion', 'require', 'write recursion, or { function: NAME }'),
      z.strictObject({ function: functionName.describe('The name of a function that the student must define.') }),
    ])
    .describe('`recursion`, or `{ function: NAME }`.'),
  forbid: z
    .union([
      word('loops', 'forbid', 'write loops, { calls: [NAME] } or { imports: [NAME] }'),
      settings({
        calls: oneOrMore(functionName, 1).describe('Functions and methods that the student may not use.'),
        imports: oneOrMore(moduleName, 1).describe('Modules and headers that the student may not use.'),
      }),
    ])
    .describe('`loops`, `{ calls: [NAME] }` or `{ imports: [NAME] }`.'),
  allow: z
    .strictObject({ imports: oneOrMore(moduleName, 0).describe('The only modules and headers that are allowed.') })
    .describe('`{ imports: [NAME] }`.'),
  in: functionName.describe('The rule is only about this function, with the functions that it calls.'),
  penalty: amount.describe('What it costs to break the rule: `50%` or `2 points`. Default: it is only reported.'),
  name: yamlText.describe('The id of the rule in results and policies. Default: `rule-N`.'),
});

const suiteKeys = { rules: z.array(rule).describe("Rules about the student's source code.") };

type Entry = z.output<typeof rule>;

export const ruleFormat: PartFormat<Rule> = {
  suiteKeys,
  read({ layers }: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const stated = setting(layers, 'rules');
    if (!stated) return [];
    const ids = new Set(TAKEN);
    return stated.value.flatMap((value, at): Rule[] => {
      const entry = { ...stated, value, place: stated.place.at(at) };
      const { name: id = `rule-${at + 1}`, penalty } = value;
      const place = entry.place.at('name');
      if (!/^[\p{L}\p{N}_-]+$/u.test(id))
        place.report(`${quote(id)} cannot be the name of a rule`, 'use letters, digits and "-"');
      else if (ids.has(id))
        place.report(`another part of the grade is called ${quote(id)}`, 'give this rule another "name"');
      ids.add(id);
      const demand = readDemand(entry);
      return demand ? [{ kind: 'rule', id, demand, penalty }] : [];
    });
  },
  write: (rules) =>
    rules.length === 0
      ? {}
      : {
          rules: rules.map(({ id, demand, penalty }) => ({
            name: id,
            ...writeDemand(demand),
            penalty: penalty && writeAmount(penalty),
          })),
        },
};

function readDemand(entry: Stated<Entry>): Demand | undefined {
  const { value, place } = entry;
  const { require, forbid, allow } = value;
  const { calls, imports } = typeof forbid === 'object' ? forbid : {};
  const within = value.in === undefined ? {} : { in: value.in };
  const demands: (Demand | false | undefined)[] = [
    require === 'recursion' && { kind: 'require-recursion', ...within },
    typeof require === 'object' && { kind: 'require-function', name: require.function },
    forbid === 'loops' && { kind: 'forbid-loops', ...within },
    calls && { kind: 'forbid-calls', names: calls, ...within },
    imports && { kind: 'forbid-imports', names: imports },
    allow && { kind: 'allow-imports', names: allow.imports },
  ];
  const [demand, other] = demands.flatMap((each) => each || []);
  const isReported = ['require', 'forbid', 'allow'].some((key) => !(key in value) && isWritten(entry, key));
  if (other) place.reportKey('this rule asks for several things', 'give each its own rule, which starts with "- "');
  else if (!demand && !isReported && !['calls', 'imports'].some((key) => place.at('forbid', key).isFaulty()))
    place.reportKey('this rule asks for nothing', 'write a rule such as "require: recursion" or "forbid: loops"');
  else if (demand && value.in !== undefined && !('in' in demand))
    place.at('in').reportKey('"in" goes only with recursion, loops and calls', 'remove it');
  return demand;
}

function writeDemand(demand: Demand): object {
  switch (demand.kind) {
    case 'require-recursion':
      return { require: 'recursion', in: demand.in };
    case 'require-function':
      return { require: { function: demand.name } };
    case 'forbid-loops':
      return { forbid: 'loops', in: demand.in };
    case 'forbid-calls':
      return { forbid: { calls: demand.names }, in: demand.in };
    case 'forbid-imports':
      return { forbid: { imports: demand.names } };
    case 'allow-imports':
      return { allow: { imports: demand.names } };
  }
}
