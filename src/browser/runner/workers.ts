import type { FromWorker, Installation, ToWorker } from './protocol.js';

/** A worker that is in use for one run. After either of the last two methods, it reports nothing more. */
export interface LentWorker {
  post(message: ToWorker): void;
  /** Keeps the worker for a later run. Its job must have ended. */
  release(): void;
  terminate(): void;
}

/** The page's workers. Starting one takes longer than most tests, so idle ones are kept. */
export class WorkerPool {
  readonly #idle: Worker[] = [];
  readonly #scriptUrl: string;

  constructor(
    script: string,
    private readonly installation: Installation,
  ) {
    this.#scriptUrl = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  }

  lend(listen: (message: FromWorker) => void): LentWorker {
    const worker = this.#idle.pop() ?? this.#start();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listen(data);
    worker.onerror = ({ message }) => listen({ kind: 'failed', detail: message || 'the worker could not be started' });
    const detach = (): void => {
      worker.onmessage = null;
      worker.onerror = null;
    };
    return {
      post: (message) => worker.postMessage(message),
      release: () => {
        detach();
        this.#idle.push(worker);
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
