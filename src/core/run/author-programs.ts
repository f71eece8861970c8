/** Runs the suite's own programs: reference, generator, validator, checker, interactor. Each is built once, and its boxes are reused. */
import { cached } from '../../node/files/cache.js';
import type { Session } from '../../node/host.js';
import { JudgeError } from '../messages/errors.js';
import type { Facts } from '../model/facts.js';
import type { Limits } from '../model/limits.js';
import type { NamedFile, Program } from '../model/program.js';
import { once } from '../once.js';
import type { Box, RunRequest } from '../runner.js';
import { build, type Executable, runRequest, toolchainVersion, unbuilt } from './build.js';

interface Pool {
  readonly executable: Promise<Executable>;
  readonly idle: Box[];
}

export interface AuthorRun extends Pick<RunRequest, 'files' | 'collect'> {
  readonly limits: Limits;
  readonly args?: readonly string[];
  readonly input?: Buffer;
}

const pools = new WeakMap<Session, WeakMap<Program, Pool>>();

export function runAuthorProgram(session: Session, program: Program, run: AuthorRun): Promise<Facts> {
  return withAuthorBox(session, program, (box, executable) =>
    box.run(
      { ...runRequest(executable, run.limits, run.args), files: run.files, collect: run.collect, warm: session.warm },
      run.input ?? Buffer.alloc(0),
    ),
  );
}

/** Lends a box that is ready to run the program. The session closes it in the end. */
export async function withAuthorBox<T>(
  session: Session,
  program: Program,
  use: (box: Box, executable: Executable) => Promise<T>,
): Promise<T> {
  const pool = once(
    once(pools, session, () => new WeakMap()),
    program,
    (): Pool => ({ executable: buildOnce(session, program), idle: [] }),
  );
  const executable = await pool.executable;
  const box = pool.idle.pop() ?? (await session.openBox(executable));
  try {
    const result = await use(box, executable);
    pool.idle.push(box);
    return result;
  } catch (error) {
    await box.close();
    throw error;
  }
}

/** All that decides what a program does here, for use in a key. */
export async function identify(session: Session, program: Program): Promise<unknown> {
  const { language, entry, files } = program;
  return {
    language,
    entry,
    files,
    toolchain: toolchainVersion(await session.toolchain(language)),
    system: [process.platform, process.arch],
  };
}

async function buildOnce(session: Session, program: Program): Promise<Executable> {
  const source = unbuilt(program, await session.toolchain(program.language));
  const files = await cached(['build', await identify(session, program)], async (): Promise<readonly NamedFile[]> => {
    const box = await session.openBox(source);
    const built = await build(source, box, session.warm).finally(() => box.close());
    if ('log' in built) throw new JudgeError(`${program.name} does not build:\n${built.log}`);
    return built.executable.files;
  });
  return { ...source, files };
}
