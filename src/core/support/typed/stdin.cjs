/**
 * Prepares Node.js for typed input.
 *
 * Node.js listens to a terminal all the time, even while the program waits for a timer, and `readline` drops a line that
 * comes before its question. So this stdin reads a line only when the program has nothing else left to do.
 */
const { readSync } = require('node:fs');
const { Readable } = require('node:stream');

const LINE_BYTES = 4096;

let isWanted = false;
const stdin = new Readable({
  highWaterMark: 0,
  read() {
    isWanted = true;
  },
});
Object.assign(stdin, { fd: 0, isTTY: true, setRawMode: () => stdin, ref: () => stdin, unref: () => stdin });
Object.defineProperty(process, 'stdin', { value: stdin, configurable: true, enumerable: true });

process.on('beforeExit', () => {
  const hasReader = stdin.readableFlowing || stdin.listenerCount('readable') > 0;
  if (!isWanted || !hasReader || stdin.destroyed) return;
  isWanted = false;
  setImmediate(() => {
    const line = Buffer.alloc(LINE_BYTES);
    const size = readSync(0, line);
    stdin.push(size > 0 ? line.subarray(0, size) : null);
  });
});

// Otherwise `readline` would echo the input and move the cursor, and `console.log` would use colours.
process.stdout.isTTY = false;
