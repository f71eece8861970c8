import type { FromWorker, Installation, ToWorker } from './protocol.js';

/** A worker that is in use for one run. After either of the last two methods, it reports nothing more. */
export interface LentWorker {
  post(message: ToWorker): void;
  /** Keeps the worker for a later run. Its job must have ended. */
  release(): void;
  terminate(): void;
}

/**
 * Chromium has room for about a hundred WebAssembly memories, and frees those of a worker only when it chooses to. Ending
 * the worker frees them at once.
 */
const MAX_RUNS = 20;

/** The page's workers. Starting one takes longer than most tests, so idle ones are kept. */
export class WorkerPool {
  readonly #idle: { readonly worker: Worker; runs: number }[] = [];
  readonly #scriptUrl: string;

  constructor(
    script: string,
    private readonly installation: Installation,
  ) {
    this.#scriptUrl = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  }

  lend(listen: (message: FromWorker) => void): LentWorker {
    const lent = this.#idle.pop() ?? { worker: this.#start(), runs: 0 };
    const { worker } = lent;
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listen(data);
    worker.onerror = ({ message }) => listen({ kind: 'failed', detail: message || 'the worker could not be started' });
    const detach = (): void => {
      worker.onmessage = null;
      worker.onerror = null;
    };
    return {
      post(message) {
        if (message.kind === 'run') lent.runs++;
        worker.postMessage(message);
      },
      release: () => {
        detach();
        if (lent.runs < MAX_RUNS) this.#idle.push(lent);
        else worker.terminate();
      },
      terminate() {
        detach();
        worker.terminate();
      },
    };
  }

  #start(): Worker {
    // On a page from the disk, Chromium starts a worker only from a blob, and only as a classic script.
    const worker = new Worker(this.#scriptUrl);
    worker.postMessage({ kind: 'install', installation: this.installation } satisfies ToWorker);
    return worker;
  }
}
