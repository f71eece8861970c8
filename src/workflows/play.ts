import { randomInt } from 'node:crypto';
import { gradeSubmission } from '../core/grade-submission.js';
import type { GameTask, Mastermind } from '../core/kinds/mastermind/model.js';
import { playMessages } from '../core/kinds/mastermind/play-messages.js';
import { allCodes, COURSE_GAME, isCode, isFixedSecret, MAX_CODES } from '../core/kinds/mastermind/rules.js';
import { EXECUTABLE, LANGUAGES, languageOf } from '../core/languages/table.js';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { ReviewError } from '../core/messages/reasons.js';
import { completeLimits } from '../core/model/limits.js';
import type { Grade } from '../core/model/results.js';
import type { Test } from '../core/model/test.js';
import { NO_BYTES, toBytes } from '../core/text/bytes.js';
import { statOf } from '../node/files/read.js';
import { withHost } from '../node/host.js';
import { readUpload } from '../node/uploads/read-upload.js';
import { progressCounter, type RunOptions } from '../suite/run-options.js';

export interface PlayOptions extends RunOptions {
  readonly secret?: string;
  /** Plays every secret. */
  readonly all?: boolean;
  readonly game?: Partial<Omit<Mastermind, 'name'>>;
}

export interface Played {
  readonly secrets: readonly string[];
  readonly grade: Grade;
}

/** Plays Mastermind against a program: one game, on a random secret unless one is given, or every game. */
export async function play(path: string, options: PlayOptions = {}): Promise<Played> {
  const game = { ...COURSE_GAME, ...options.game };
  const secrets = chooseSecrets(game, options);
  const rules = { languages: isExecutable(path) ? [{ ...EXECUTABLE, extensions: [''] }] : LANGUAGES };
  const upload = await readUpload(path, rules);
  const limits = completeLimits({ cpuMs: options.timeMs });
  const task: GameTask = { kind: 'game', game };
  const shared = { hidden: false, weight: 1, limits, args: [], data: [], expected: NO_BYTES, outputFiles: [], task };
  const tests = secrets.map((secret, at): Test => ({ ...shared, id: String(at + 1), input: toBytes(secret) }));
  const suite = { ...rules, tests, groups: [], parts: [], points: 100 };
  return withHost(options, [], async (host) => {
    const onProgress = progressCounter(options, tests.length);
    const { choices, ...grade } = await gradeSubmission(host, suite, upload, {}, { onProgress });
    if (!choices) throw new ReviewError(path, grade.result.reason ?? { kind: 'no-files' });
    return { secrets, grade };
  });
}

function chooseSecrets(game: Mastermind, { secret, all }: PlayOptions): readonly string[] {
  if (game.digits ** game.length > MAX_CODES)
    throw new InputError(translate(playMessages, (m) => m.tooManyCodes(MAX_CODES)));
  const codes = allCodes(game);
  if (secret === undefined) return all ? codes : [codes[randomInt(codes.length)] ?? ''];
  if (all) throw new InputError(translate(playMessages, (m) => m.secretWithAll));
  if (isFixedSecret(secret) && !isCode(secret, game))
    throw new InputError(translate(playMessages, (m) => m.illegalSecret(secret, game.length, game.digits)));
  return [secret];
}

/** The course's original evaluator takes a program that is already built, so `play` accepts one too. */
function isExecutable(path: string): boolean {
  const stats = statOf(path);
  return (
    stats?.isFile() === true && !languageOf(path, LANGUAGES) && ((stats.mode & 0o111) !== 0 || /\.exe$/i.test(path))
  );
}
