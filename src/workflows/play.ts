import { randomInt } from 'node:crypto';
import { basename } from 'node:path';
import { assembleReport } from '../core/grade-submission.js';
import { playMessages } from '../core/kinds/mastermind/play-messages.js';
import { allCodes, COURSE_GAME, isCode, MAX_CODES } from '../core/kinds/mastermind/rules.js';
import { EXECUTABLE, LANGUAGES, languageOf } from '../core/languages/table.js';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { completeLimits } from '../core/model/limits.js';
import type { Program } from '../core/model/program.js';
import type { SubmissionReport } from '../core/model/report.js';
import type { Mastermind, Test } from '../core/model/suite.js';
import { isFixedSecret } from '../core/model/suite.js';
import { judgeOnSuite } from '../core/run/run-tests.js';
import { PROGRAM_LIMITS } from '../core/upload/assemble.js';
import { readLimited, statOf } from '../node/files/read.js';
import { withSession } from '../node/host.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { findProgram } from '../node/uploads/read-upload.js';

export interface PlayOptions extends RunOptions {
  readonly secret?: string;
  /** Plays every secret. */
  readonly all?: boolean;
  readonly game?: Partial<Omit<Mastermind, 'name'>>;
}

export interface Played {
  readonly secrets: readonly string[];
  readonly report: SubmissionReport;
}

/** Plays Mastermind against a program: one game, on a random secret unless one is given, or every game. */
export async function play(path: string, options: PlayOptions = {}): Promise<Played> {
  const game = { ...COURSE_GAME, ...options.game };
  const secrets = chooseSecrets(game, options);
  const program = findPlayer(path);
  const limits = completeLimits({ cpuMs: options.timeMs });
  const tests = secrets.map(
    (secret, at): Test => ({
      id: String(at + 1),
      hidden: false,
      weight: 1,
      limits,
      args: [],
      data: [],
      task: { kind: 'game', game, secret },
    }),
  );
  const suite = { tests, game, groups: [], points: 100 };
  return withSession(options, [], async (session) => {
    const judged = await judgeOnSuite(session, program, suite, { onProgress: progressCounter(options, tests.length) });
    return { secrets, report: assembleReport(suite, path, program, session.runner.isolation, judged) };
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

/** The course's evaluator is given a program that is already built, so this takes one too. */
function findPlayer(path: string): Program {
  const stats = statOf(path);
  const runnable =
    stats?.isFile() && !languageOf(path, LANGUAGES) && ((stats.mode & 0o111) !== 0 || /\.exe$/i.test(path));
  if (!runnable) return findProgram(path, { languages: LANGUAGES, provide: [], starter: [] });
  const entry = basename(path);
  return {
    name: path,
    language: EXECUTABLE,
    entry,
    files: [{ path: entry, content: readLimited(path, PROGRAM_LIMITS.bytes), executable: true }],
  };
}
