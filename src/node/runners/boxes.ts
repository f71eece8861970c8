import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type {
  Box,
  BoxSpec,
  Conversation,
  Facts,
  Listener,
  Run,
  Runner,
  RunRequest,
  WalkListener,
} from '../../core/runner.js';
import { withDiskWatch } from './disk-watch.js';

/** The part of a box that differs between runners. */
export interface BoxBackend {
  readonly busy: boolean;
  /** Whether its working folder is in the machine's temporary folder. */
  readonly onDisk: boolean;
  /** A new working folder starts with `files`. */
  run(files: readonly NamedFile[], request: RunRequest, input: Uint8Array): Promise<Facts>;
  runSeries?(files: readonly NamedFile[], runs: readonly Run[]): Promise<Facts[]>;
  converse(files: readonly NamedFile[], request: RunRequest, listener: Listener): Conversation;
  walk?(files: readonly NamedFile[], request: RunRequest, listener: WalkListener): Promise<void>;
  close(): Promise<void>;
}

/** Opens a runner's boxes, and keeps track of them so that `close` can close them all. */
export function manageBoxes(makeBackend: (spec: BoxSpec) => BoxBackend): Pick<Runner, 'open' | 'close'> {
  const boxes = new Set<Box>();
  let closed = false;
  return {
    async open(spec) {
      if (closed) throw closedError();
      const box = makeBox(spec.files, makeBackend(spec), () => boxes.delete(box));
      boxes.add(box);
      return box;
    },
    async close() {
      closed = true;
      await Promise.all([...boxes].map((box) => box.close()));
    },
  };
}

function makeBox(firstFiles: readonly NamedFile[], backend: BoxBackend, onClosed: () => void): Box {
  let files = firstFiles;
  let closing: Promise<void> | undefined;
  const requireIdle = (): void => {
    if (closing) throw closedError();
    if (backend.busy) throw new Error('A box runs one command at a time');
  };
  const watched = (run: Promise<Facts>): Promise<Facts> => (backend.onDisk ? withDiskWatch(run) : run);
  // The disk is watched for each run, so runs on it cannot share a request.
  const runSeries = backend.onDisk ? undefined : backend.runSeries?.bind(backend);
  return {
    async load(newFiles) {
      if (closing) throw closedError();
      files = newFiles;
    },
    async run(request, input) {
      requireIdle();
      return watched(backend.run(files, request, input));
    },
    ...(runSeries && {
      async runSeries(runs) {
        requireIdle();
        return runSeries(files, runs);
      },
    }),
    converse(request, listener) {
      try {
        requireIdle();
        const conversation = backend.converse(files, request, listener);
        return Object.assign(conversation, { facts: watched(conversation.facts) });
      } catch (error) {
        return { send: () => undefined, endInput() {}, extendWall() {}, stop() {}, facts: Promise.reject(error) };
      }
    },
    async walk(request, listener) {
      requireIdle();
      await backend.walk?.(files, request, listener);
    },
    close() {
      closing ??= backend.close().then(onClosed);
      return closing;
    },
  };
}

export function closedError(): JudgeError {
  return new JudgeError('The run was given up, because its box was closed');
}

/** Runners write these files with aval's own permissions, so no path may point outside the working folder. */
export function checkPaths(files: readonly NamedFile[], platform: NodeJS.Platform): void {
  for (const { path } of files) {
    const parts = path.split(platform === 'win32' ? /[\\/]/ : '/');
    if (path.includes('\0') || parts.some((part) => part === '' || part === '..')) {
      throw new JudgeError(`${JSON.stringify(path)} is not a path inside the working folder`);
    }
  }
}
