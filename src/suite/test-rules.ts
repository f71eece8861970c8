import type { TestEntry } from './schema.js';
import type { Stated } from './stated.js';

type Key = keyof TestEntry;

/** What the suite round an entry has, or was meant to have. */
export interface SuiteTraits {
  readonly kind: 'plain' | 'interactive' | 'game';
  readonly hasReference: boolean;
  readonly hasGenerator: boolean;
}

const SOURCES: readonly Key[] = ['input', 'inputFile', 'files', 'generate', 'secret', 'secrets'];
const ANSWERS: readonly Key[] = ['output', 'outputFile'];
const NOT_IN_A_GAME: readonly Key[] = [
  'input',
  'inputFile',
  'files',
  'generate',
  'expected',
  'outputFiles',
  'compare',
  'view',
  ...ANSWERS,
];

/** Reports the keys of an entry that make no sense together. False when its tests cannot be made. */
export function checkEntry({ value, place }: Stated<TestEntry>, suite: SuiteTraits): boolean {
  if (place.isFaulty()) return false;
  const given = (keys: readonly Key[]): Key[] => keys.filter((key) => value[key] !== undefined);
  const mayHave = (keys: readonly Key[]): boolean =>
    keys.some((key) => value[key] !== undefined || place.at(key).isFaulty());
  let isSound = true;
  const refuse = (keys: readonly Key[], reason: string, advice: string): void => {
    for (const key of given(keys)) place.at(key).reportKey(`"${key}" ${reason}`, advice);
    isSound &&= given(keys).length === 0;
  };

  if (suite.kind === 'game')
    refuse(NOT_IN_A_GAME, 'has no place in a game', 'a game\'s test has "secret" or "secrets"');
  else refuse(['secret', 'secrets'], 'needs a game', 'add "game: { name: mastermind }" to the suite');
  if (!isSound) return false;
  for (const [first, ...others] of [given(SOURCES), given(ANSWERS)]) {
    refuse(others, `cannot go with "${first}"`, 'remove one, or start a new test with "- "');
  }
  if (value.files !== undefined)
    refuse(ANSWERS, 'cannot go with "files"', 'each expected output is in a file beside its input');
  if (value.generate) refuse(ANSWERS, 'cannot go with "generate"', "the reference's output is expected");
  if (!mayHave(['files']))
    refuse(['expected'], 'is the extension of the expected files of "files"', 'did you mean "output"?');
  if (!suite.hasGenerator) refuse(['generate'], 'needs a generator', 'add "generator: PROGRAM" to the suite');
  if (suite.kind === 'interactive') refuse(['outputFiles', 'view'], 'has no effect with an interactor', 'remove it');
  else refuse(['interactor'], 'needs an interactor', 'add "interactor: { program: PROGRAM }" to the suite');
  if (!isSound) return false;

  if (suite.kind === 'game') {
    if (!mayHave(SOURCES)) place.reportKey('this test has no secret', 'add "secret" or "secrets"');
  } else if (!mayHave([...SOURCES, ...ANSWERS, 'args', 'data', 'outputFiles'])) {
    place.reportKey('this test has no input', 'add "input", "files" or "generate"; for no input, write input: ""');
  } else if (
    suite.kind === 'plain' &&
    !suite.hasReference &&
    !mayHave([...ANSWERS, 'files', 'generate', 'secret', 'secrets'])
  ) {
    const advice = 'add "output" (output: "" for none), or name a "reference" to make it';
    place.reportKey('this test has no expected output, and the suite has no reference', advice);
  }
  return !SOURCES.some((key) => place.at(key).isFaulty());
}
