import * as z from 'zod';
import type { PartFormat, SuiteSource, TestFormat } from '../../format/format.js';
import { clashWith, everySetting, field, isWritten, items, quote, type Stated } from '../../format/stated.js';
import { positive, refuse, type SettingsOf, settings, whole, yamlNumber, yamlText } from '../../format/values.js';
import { MAX_TESTS } from '../../model/limits.js';
import type { Task } from '../../model/test.js';
import { toBytes, toText } from '../../text/bytes.js';
import { suggest } from '../../text/suggest.js';
import { type Efficiency, type GameTask, GameTaskSchema, type Mastermind } from './model.js';
import { allCodes, COURSE_GAME, drawSecrets, isCode, isFixedSecret, MAX_CODES } from './rules.js';

const game = settings({
  name: z.enum(['mastermind']).describe('The built-in game.'),
  length: whole(1, 9).describe('The digits in a code. Default: 4.'),
  digits: whole(2, 9).describe('Codes use the digits from 1 to this. Default: 6.'),
  rule: z.enum(['course', 'classic']).describe('How regular digits are counted. Default: course.'),
  maxGuesses: whole(1, 100_000).describe('The most guesses in one game. Default: 30.'),
  endings: z.enum(['optional', 'required']).describe('Whether a program must announce the end. Default: optional.'),
  efficiency: z
    .strictObject({
      share: yamlNumber(z.number().min(0).max(1)).describe('The part of the points that goes by mean guesses.'),
      full: positive.describe('The mean that earns all of the share.'),
      zero: positive.describe('The mean that earns none of it.'),
    })
    .describe('Points for winning in few guesses.'),
});

const randomSecrets = z.strictObject({
  random: whole(1, MAX_TESTS).describe('How many different secrets.'),
  seed: whole(0).optional().describe('The same seed gives the same secrets. Default: 1.'),
});

const all = z.string().transform((text, context): 'all' => {
  const advice = 'write all, a list such as [1234, 5566], or { random: 50, seed: 1 }';
  return text === 'all' ? text : refuse(context, { message: `cannot read the secrets ${quote(text)}`, advice });
});

const suiteKeys = { game: game.describe("A built-in game that converses with the student's program.") };
const entryKeys = {
  secret: yamlText.describe('One game: a code, adversary or impossible.'),
  secrets: z.union([all, z.array(yamlText).min(1), randomSecrets]).describe('One game for each secret.'),
};

type Source = SuiteSource<SettingsOf<typeof suiteKeys>>;
type Entry = Stated<SettingsOf<typeof entryKeys>>;

export const gameFormat: TestFormat<GameTask> = {
  suiteKeys,
  entryKeys,
  selectedBy: {
    key: 'game',
    noun: 'a game',
    example: 'game: { name: mastermind }',
    wrongKey: { message: 'has no place in a game', advice: 'a game\'s test has "secret" or "secrets"' },
  },
  readDefault: async (source: Source) => readGame(source),
  async readEntry(entry: Entry, task) {
    const { secret, secrets } = entry.value;
    if (!isWritten(entry, 'secret') && !isWritten(entry, 'secrets'))
      entry.place.reportKey('this test has no secret', 'add "secret" or "secrets"');
    const hasBoth = secret !== undefined && secrets !== undefined;
    if (hasBoth)
      entry.place
        .at('secrets')
        .reportKey('"secrets" cannot go with "secret"', 'remove one, or start a new test with "- "');
    const inputs = task && !hasBoth ? readSecrets(entry, task.game) : [];
    return {
      task,
      cases: inputs.map((input) => ({ input: toBytes(input), outputFiles: [] })),
      numbered: secrets !== undefined,
    };
  },
  writeDefault: ({ game }) => ({ game }),
  writeEntry: ({ input }) => ({ secret: toText(input) }),
};

export const efficiencyFormat: PartFormat<Efficiency> = {
  read({ layers }: Source, usual, tests) {
    const stated = everySetting(layers, 'game')
      .flatMap((each) => field(each, 'efficiency') ?? [])
      .at(-1);
    if (!stated) return [];
    const { value, place } = stated;
    const { maxGuesses = Infinity } = gameOf(usual) ?? {};
    if (value.zero <= value.full)
      place.at('zero').report('"zero" must be more than "full"', 'fewer guesses earn more: "full" is the lower mean');
    if (value.zero > maxGuesses) {
      const message = `a lost game counts as ${maxGuesses} guesses, so a program that loses them all would earn points`;
      place.at('zero').report(message, 'make "zero" at most "maxGuesses"');
    }
    if (tests && !tests.some(({ input }) => input instanceof Uint8Array && isFixedSecret(toText(input)))) {
      place.reportKey('"efficiency" needs a game with a fixed secret', 'add one to the tests');
    }
    return [{ kind: 'efficiency', ...value }];
  },
  write: (parts, usual) =>
    Object.fromEntries(parts.map(({ kind, ...efficiency }) => ['game', { ...gameOf(usual), efficiency }])),
};

export function gameOf(task: Task | undefined): Mastermind | undefined {
  return GameTaskSchema.safeParse(task).data?.game;
}

function readGame({ layers }: Source): GameTask | undefined {
  for (const key of ['compare', 'view', 'generator', 'validator']) {
    clashWith(layers, key, 'game')?.reportKey(`"${key}" has no effect in a game`, 'remove it');
  }
  const stated = everySetting(layers, 'game');
  const place = stated.at(-1)?.place;
  if (!place) return undefined;
  if (!stated.some((each) => isWritten(each, 'name')))
    place.reportKey('the game has no name', 'add "name: mastermind"');
  let game = COURSE_GAME;
  for (const {
    value: { efficiency, ...settings },
  } of stated)
    game = { ...game, ...settings };
  const codes = game.digits ** game.length;
  if (codes > MAX_CODES)
    place.reportKey(`this game has ${codes} codes, more than the limit of ${MAX_CODES}`, 'lower "length" or "digits"');
  const isFaulty = stated.some((each) => each.place.at('length').isFaulty() || each.place.at('digits').isFaulty());
  return codes > MAX_CODES || isFaulty ? undefined : { kind: 'game', game };
}

function readSecrets(entry: Entry, game: Mastermind): readonly string[] {
  const { value, place } = entry;
  const { secrets } = value;
  if (secrets === 'all') return allCodes(game);
  if (secrets && !Array.isArray(secrets)) {
    const codes = allCodes(game).length;
    if (secrets.random <= codes) return drawSecrets(game, secrets.random, secrets.seed ?? 1);
    place.at('secrets', 'random').report(`this game has only ${codes} secrets`, 'write "secrets: all"');
    return [];
  }
  const listed = items(secrets ? { ...entry, value: secrets, place: place.at('secrets') } : field(entry, 'secret'));
  for (const { value: secret, place } of listed) {
    if (!isFixedSecret(secret) || isCode(secret, game)) continue;
    const near = suggest(secret, ['adversary', 'impossible']);
    const rule = `a secret is ${game.length} digits from 1 to ${game.digits}, or adversary, or impossible`;
    const advice = secret === 'all' ? 'write "secrets: all"' : near ? `did you mean "${near}"?` : rule;
    place.report(`${quote(secret)} is not a legal secret`, advice);
  }
  return listed.map((secret) => secret.value);
}
