/**
 * Reading a student's source or judging a large output can take seconds. If the thread that answers requests did that,
 * it would note too late when the other students' uploads arrive. So this work is done in other threads.
 */
import { parentPort, Worker } from 'node:worker_threads';
import { describeError, JudgeError } from '../core/messages/errors.js';
import { packagePath } from '../node/files/package.js';
import type { Log } from './model.js';

/** Their arguments and results are copied between the threads, so they must be plain data. */
type Methods = Record<string, (...args: never[]) => Promise<unknown>>;

type Call = { readonly id: number; readonly name: string; readonly args: never[] };
type Message =
  { readonly id: number; readonly value?: unknown; readonly error?: string } | { readonly log: Parameters<Log> };

/** V8's default would add about 40 MB for each thread. */
const YOUNG_OBJECTS_MB = 6;

export class ThreadEnded extends JudgeError {}

/** A thread that runs `dist/NAME.js`, whose code has called `offerMethods`. */
export class Thread<Offered extends Methods> {
  readonly #worker: Worker;
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #ended: Error | undefined;

  constructor(name: string, log: Log) {
    this.#worker = new Worker(packagePath(`dist/${name}.js`), {
      execArgv: [],
      // Otherwise an ending thread closes each descriptor that it opened and gave to a socket. By then the socket has
      // closed it, and the number may be that of a student's connection.
      trackUnmanagedFds: false,

      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_OBJECTS_MB },
    });
    this.#worker.on('message', (message: Message) => {
      if ('log' in message) return log(...message.log);
      const call = this.#calls.get(message.id);
      this.#calls.delete(message.id);
      return message.error === undefined ? call?.resolve(message.value) : call?.reject(new JudgeError(message.error));
    });
    this.#worker.on('error', (error) =>
      this.#failAll(new ThreadEnded(`the ${name} has failed: ${describeError(error)}`)),
    );
    this.#worker.on('exit', () => this.#failAll(new ThreadEnded(`the ${name} has ended`)));
  }

  call<Name extends keyof Offered & string>(
    name: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      const id = ++this.#lastId;
      this.#worker.postMessage({ id, name, args } satisfies Call);
      this.#calls.set(id, { resolve, reject });
    });
  }

  /** Ends the thread at once. The calls that are under way are rejected. */
  async end(): Promise<void> {
    await this.#worker.terminate();
  }

  #failAll(error: Error): void {
    this.#ended ??= error;
    for (const { reject } of this.#calls.values()) reject(this.#ended);
    this.#calls.clear();
  }
}

export function offerMethods(methods: Methods): void {
  parentPort?.on('message', ({ id, name, args }: Call) =>
    methods[name]?.(...args).then(
      (value) => send({ id, value }),
      (error) => send({ id, error: describeError(error) }),
    ),
  );
}

/** The site's log, for code in a thread. */
export const logFromThread: Log = (...log) => send({ log });

function send(message: Message): void {
  parentPort?.postMessage(message);
}
