/** The script of a worker. It runs one job at a time. The page ends the worker to stop a program. */
import { unzipSync } from 'fflate';
import { describeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { FromWorker, Installation, Job, ToWorker } from '../runner/protocol.js';
import { runInterpreter } from './interpreter.js';
import { Streams } from './streams.js';

let installed: { readonly wasm: WebAssembly.Module; readonly library: readonly NamedFile[] } | undefined;
let streams: Streams | undefined;

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'install') install(data.installation);
  else if (data.kind === 'input') streams?.receive(data.bytes, data.ended);
  else run(data.job).catch((error) => post({ kind: 'failed', detail: describeError(error) }));
});

// Each interpreter would listen for messages in these two ways. It needs none, and a listener keeps it in memory.
Object.assign(globalThis, { addEventListener() {}, MessageChannel: undefined });

function install({ wasm, library }: Installation): void {
  installed = { wasm, library: Object.entries(unzipSync(library)).map(([path, content]) => ({ path, content })) };
}

async function run(job: Job): Promise<void> {
  if (!installed) throw new Error('the worker has no Python');
  streams = new Streams(job, post);
  post(await runInterpreter(installed.wasm, installed.library, job, streams));
}

function post(message: FromWorker): void {
  postMessage(message);
}
