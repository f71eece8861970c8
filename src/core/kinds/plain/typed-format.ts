/** The keys `stdin`, `prompts` and `echo`. */
import * as z from 'zod';
import type { TestCase } from '../../format/cases.js';
import { field, type Layers, type Stated, setting } from '../../format/stated.js';
import { type SettingsOf, yamlBoolean } from '../../format/values.js';
import { answersIn } from './echoed-text.js';
import type { PlainTask } from './task.js';

export const typedKeys = {
  stdin: z
    .enum(['file', 'typed'])
    .describe('typed: the program gets a terminal, and one line each time that it waits. Default: file.'),
  prompts: z
    .enum(['compare', 'ignore'])
    .describe('ignore: what the program prints to ask for input is left out. Implies typed input. Default: compare.'),
  echo: yamlBoolean.describe('The expected text includes the typed input. Implies typed input. Default: false.'),
};

type Settings = SettingsOf<typeof typedKeys>;
type Typing = Pick<PlainTask, keyof Settings>;

/** The settings of an entry, or with no entry those of the suite. */
export function readTyping(layers: Layers<Settings>, entry?: Stated<Settings>): Typing {
  const [stdin, prompts, echo] = [
    (entry && field(entry, 'stdin')) ?? setting(layers, 'stdin'),
    (entry?.value.prompts ?? setting(layers, 'prompts')?.value) === 'ignore',
    entry?.value.echo ?? setting(layers, 'echo')?.value,
  ];
  const own = entry ? [entry] : layers.slice(0, 1);
  if (stdin?.value === 'file' && (prompts || echo) && own.some(({ value }) => value.stdin)) {
    const [key, instead] = prompts ? ['prompts: ignore', 'prompts: compare'] : ['echo: true', 'echo: false'];
    stdin.place.report(`"${key}" needs typed input`, `remove this, or write "${instead}" beside it`);
  }
  return {
    ...((stdin?.value === 'typed' || prompts || echo) && { stdin: 'typed' }),
    // With ignored prompts only the answers are compared, so `readEchoed` takes the typed lines out of the expected text.
    ...(prompts ? { prompts: 'ignore' } : echo && { echo }),
  };
}

/** With `echo` and ignored prompts, leaves only the answers in each stated output. */
export function readEchoed(
  layers: Layers<Settings>,
  entry: Stated<Settings>,
  { prompts }: Typing,
  cases: readonly TestCase[],
): readonly TestCase[] {
  if (!prompts || !(entry.value.echo ?? setting(layers, 'echo')?.value)) return cases;
  return cases.map((test) => {
    const { fileId, input, expected } = test;
    if (!expected?.length || !(input instanceof Uint8Array)) return test;
    const answers = answersIn(expected, input);
    if (answers instanceof Uint8Array) return { ...test, expected: answers };
    entry.place.reportKey(fileId === undefined ? answers.message : `${fileId}: ${answers.message}`, answers.advice);
    return test;
  });
}

/** Nothing when the settings are the same as the `usual` ones. */
export function writeTyping(task: Typing, usual: Typing = {}): Settings {
  const { stdin = 'file', prompts = 'compare', echo = false } = task;
  const isUsual = task.stdin === usual.stdin && task.prompts === usual.prompts && task.echo === usual.echo;
  return isUsual ? {} : { stdin, prompts, echo };
}
