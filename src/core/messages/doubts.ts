/** The warnings that a suite, or the grades of a class, may be wrong. Only the staff read them. */
import type { FailureCause, Reason } from '../model/reason.js';
import { listed } from '../text/listed.js';
import { count, type MessagesByKind } from './catalogue.js';
import { sayOddCharacter } from './odd-characters.js';
import { verdictNames } from './verdicts.js';

export type Doubt = Extract<
  Reason,
  {
    kind:
      | 'empty-outputs'
      | 'reference-fails'
      | 'reference-fails-check'
      | 'odd-character'
      | 'class-fails-alike'
      | 'class-fails-check'
      | 'module-not-installed'
      | 'busy-machine';
  }
>;

const MAX_LISTED_STUDENTS = 10;

export const doubtMessages: MessagesByKind<Doubt> = {
  'empty-outputs': () => 'every test expects an empty output, so an empty program gets full marks',
  'reference-fails': (d) =>
    d.verdict === 'judge-error'
      ? `THE SUITE IS NOT CHECKED: its own reference could not be judged on ${count(d.count, 'test')}, such as ${d.test} (judge error). See: aval verify`
      : `THE SUITE MAY BE WRONG: its own reference fails ${count(d.count, 'test')}, such as ${d.test} (${verdictNames.en[d.verdict]}). See: aval verify`,
  'reference-fails-check': (d) =>
    `THE SUITE MAY BE WRONG: its own reference loses points to ${d.check}: ${d.label}. See: aval verify`,
  'odd-character': sayOddCharacter,
  'class-fails-alike': (d) =>
    `NEARLY THE WHOLE CLASS FAILS IN THE SAME WAY: ${d.programs} of ${d.ran} programs fail ${count(d.tests, 'test')} with ${sayCause(d.cause)}. Check the suite, its provided files and its limits before you use these grades. See ${d.example.id} on the test ${d.example.test}`,
  'class-fails-check': (d) =>
    `NEARLY THE WHOLE CLASS LOSES POINTS TO ONE CHECK: ${d.programs} of ${d.ran} programs fail ${d.check}. Compare it with the statement and the starter code before you use these grades`,
  'module-not-installed': ({ name, ids, unseenIn }) =>
    `${who(ids)} failed because "${name}" was not found. ${
      unseenIn
        ? `It is only in ${unseenIn}, which programs cannot see. Install it in a virtualenv or for the whole system`
        : 'If it is a library that the course allows, install it'
    }, and grade again`,
  'busy-machine': ({ ids }) =>
    `${who(ids)} ran out of time while the machine was busy with other work. Grade again when it is quiet: those tests will run again`,
};

export function isDoubt(reason: Reason): reason is Doubt {
  return Object.hasOwn(doubtMessages, reason.kind);
}

function who(ids: readonly string[]): string {
  return `${count(ids.length, 'program')} (${listed(ids, MAX_LISTED_STUDENTS)})`;
}

function sayCause({ verdict, finding, name }: FailureCause): string {
  if (finding === undefined) return `the verdict "${verdictNames.en[verdict]}"`;
  return {
    exception: `the error ${name}`,
    'missing-module': `the missing module ${name}`,
    'missing-file': `no file ${name}`,
    formatting: 'a difference in formatting',
  }[finding];
}
