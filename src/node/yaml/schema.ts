import * as z from 'zod';
import { type Complaint, type KeyPath, type Place, quote } from '../../core/format/stated.js';
import { suggest } from '../../core/text/suggest.js';
import { valuesAlong } from './place.js';
import type { Located } from './values.js';

type Issue = z.core.$ZodIssue;

/** A map with more unknown keys than this is from another kind of file, and a suggestion for each key would be slow. */
const MAX_UNKNOWN_KEYS = 100;

/** Aliases can repeat one mistake a million times. Past this many, the rest of the file is not checked. */
const MAX_ISSUES = 1000;

/**
 * Reports everything that the schema rejects, removes those values and tries again. The caller can then run its own
 * checks on the valid parts. Returns undefined if nothing is valid.
 */
export function validate<Value>(schema: z.ZodType<Value>, root: Located, place: Place): Value | undefined {
  for (let round = 0; !root.faulty; round++) {
    const result = schema.safeParse(plainValue(root), { jitless: true, reportInput: true, error: keepKnownKeys });
    if (result.success) return result.data;
    const found = result.error.issues;
    const issues = found.slice(0, MAX_ISSUES).flatMap((issue) => resolveUnion(issue, []));
    const unreported = issues.filter((issue) => round === 0 && !place.at(...pathOf(issue)).isFaulty());
    for (const issue of unreported) report(issue, root, place.at(...pathOf(issue)));
    if (found.length > MAX_ISSUES) break;
    const rejected = issues.flatMap((issue) => rejectedValues(issue, root));
    for (const located of rejected) located.faulty = true;
    if (rejected.length === 0) break;
  }
  return undefined;
}

/** A faulty item of a list becomes an empty map, which keeps the positions of the others. */
function plainValue({ content }: Located): unknown {
  if (typeof content !== 'object' || content === null) return content;
  if (!(content instanceof Map)) return content.map((item) => (item.faulty ? {} : plainValue(item)));
  return Object.fromEntries([...content].flatMap(([key, field]) => (field.faulty ? [] : [[key, plainValue(field)]])));
}

/** Zod gives an object's allowed keys only to this hook, so they are passed on in the issue's message. */
function keepKnownKeys(issue: z.core.$ZodRawIssue): string | undefined {
  const isObject = issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject;
  return isObject ? Object.keys(issue.inst.shape).join(', ') : undefined;
}

/** Reports a union's error for the alternative that has the same shape as the input: text, list or map. */
function resolveUnion(issue: Issue, prefix: readonly PropertyKey[]): Issue[] {
  const path = [...prefix, ...issue.path];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const isOtherShape = (inner: Issue): boolean => {
    if (inner.path.length > 0 || (inner.code !== 'invalid_type' && inner.code !== 'invalid_value')) return false;
    const wantsCollection = inner.code === 'invalid_type' && ['object', 'record', 'array'].includes(inner.expected);
    return (
      wantsCollection || typeof issue.input !== 'string' || (inner.code === 'invalid_type' && inner.expected === 'null')
    );
  };
  const meant = issue.errors.find((branch) => !branch.some(isOtherShape));
  return meant ? meant.flatMap((inner) => resolveUnion(inner, path)) : [{ ...issue, path }];
}

function rejectedValues(issue: Issue, root: Located): Located[] {
  const path = pathOf(issue);
  const paths = issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...path, key]) : [path];
  return paths.flatMap((each) => valuesAlong(root, each).findLast((step) => !step.faulty) ?? []);
}

function report(issue: Issue, root: Located, place: Place): void {
  const path = pathOf(issue);
  const steps = valuesAlong(root, path);
  const located = steps.at(-1) ?? root;
  const key = path.findLast((part) => typeof part === 'string');
  if (issue.code === 'unrecognized_keys') {
    for (const unknown of issue.keys.slice(0, MAX_UNKNOWN_KEYS))
      reportUnknownKey(unknown, issue.message.split(', '), located, place);
  } else if (steps.length <= path.length) {
    place.reportKey(`the key "${key}" is missing`, `add it, with ${expectation(issue)}`);
  } else {
    const whole = key === undefined ? 'the file' : quote(key);
    const subject = typeof path.at(-1) === 'number' ? `an item of ${whole}` : whole;
    const { message, advice } = describe(issue, subject, located);
    place.report(message, advice);
  }
}

function reportUnknownKey(key: string, known: readonly string[], { content: fields }: Located, place: Place): void {
  if (!(fields instanceof Map)) return;
  const near = suggest(key, known);
  const field = fields.get(key);
  const colonAdvice = 'inside { }, a colon needs a space after it, and a value with a comma needs quotes';
  const nameAdvice = near ? `did you mean "${near}"?` : `the keys here are ${known.join(', ')}`;
  place.at(key).reportKey(`unknown key ${quote(key)}`, field?.lacksColon ? colonAdvice : nameAdvice);
  // Mark the intended key as present but faulty, so that it is not also reported as missing.
  if (near && field && !fields.has(near)) fields.set(near, { ...field, faulty: true });
}

function describe(issue: Issue, subject: string, { content }: Located): Complaint {
  if (issue.code === 'custom') return { message: issue.message, advice: issue.params?.advice };
  if (content === null)
    return { message: `${subject} has no value`, advice: `give it ${expectation(issue)}, or remove it` };
  const got = typeof content === 'string' ? quote(content) : content instanceof Map ? 'a map' : 'a list';
  if (issue.code === 'too_small' && issue.origin !== 'number') return { message: `${subject} is empty` };
  const message = `${subject} must be ${expectation(issue)}, not ${got}`;
  if (issue.code === 'invalid_type' && issue.expected === 'array')
    return { message, advice: 'start each item with "- "' };
  if (typeof content !== 'string') return { message };
  if (/^\d+,\d+$/.test(content)) return { message, advice: 'write a number with a decimal point, and no commas' };
  if (/^[\w-]+:\S/.test(content)) return { message, advice: 'put a space after the colon' };
  const near = issue.code === 'invalid_value' && suggest(content, issue.values.map(String));
  return { message, advice: near ? `did you mean "${near}"?` : undefined };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
  null: 'nothing',
};

function expectation(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected] ?? issue.expected;
    case 'invalid_value':
      return issue.values.join(', ').replace(/, (?=[^,]*$)/, ' or ');
    case 'too_small':
      return `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
    case 'invalid_union':
      return [...new Set(issue.errors.flatMap((branch) => branch.slice(0, 1).map(expectation)))].join(', or ');
    default:
      return `valid (${issue.message})`;
  }
}

function pathOf(issue: Issue): KeyPath {
  return issue.path.filter((key) => typeof key !== 'symbol');
}
