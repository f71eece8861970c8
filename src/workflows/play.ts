import { randomInt } from 'node:crypto';
import { basename } from 'node:path';
import { allCodes, COURSE_GAME, isCode, MAX_CODES } from '../dialogue/mastermind/rules.js';
import { readLimited, statOf } from '../files/read.js';
import { assembleReport } from '../grading/assemble.js';
import { judgeOnSuite } from '../grading/judge-program.js';
import { withSession } from '../grading/session.js';
import { PROGRAM_LIMITS } from '../languages/program.js';
import { EXECUTABLE, LANGUAGES, languageOf } from '../languages/table.js';
import { translate } from '../messages/catalogue.js';
import { InputError } from '../messages/errors.js';
import { playMessages } from '../messages/play.js';
import { completeLimits } from '../model/limits.js';
import type { Program } from '../model/program.js';
import type { SubmissionReport } from '../model/report.js';
import type { Mastermind, Test } from '../model/suite.js';
import { isFixedSecret } from '../model/suite.js';
import { findProgram } from './find-program.js';
import { progressCounter, type RunOptions } from './options.js';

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
