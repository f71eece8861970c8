/**
 * Outside the sandbox, programs and compilers write to the machine's temporary folder. When that disk is full they fail
 * in many ways, and some do not notice. So aval watches the free space during every run.
 */
import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { MachineError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { endedWell, type Facts } from '../../core/runner.js';
import { toText } from '../../core/text/bytes.js';
import { ignoreErrors } from '../ignore-errors.js';

const INTERVAL_MS = 50;

/** With less than this, even a run that ended well is not trusted. */
const MIN_FREE_BYTES = 8 * MB;
const MIN_FREE_FILES = 100;
/** With less than this, a run that failed is not trusted. It is what a test may write by default. */
const AMPLE_FREE_BYTES = 64 * MB;

/** Rejects with a `MachineError` if a lack of space may have changed the run. */
export async function withDiskWatch(run: Promise<Facts>): Promise<Facts> {
  const atStart = freeBytes();
  let least = atStart;
  const look = (): void => {
    least = Math.min(least, freeBytes());
  };
  const timer = setInterval(look, INTERVAL_MS);
  const facts = await run.finally(() => clearInterval(timer));
  look();
  // A program that passed a limit may have filled the disk itself.
  const free = facts.ending.kind === 'limit' ? atStart : least;
  const failed = !endedWell(facts) && facts.ending.kind !== 'limit' && facts.ending.kind !== 'stopped';
  // A quota does not show in the free space.
  const saysFull = failed && /No space left on device|quota exceeded/.test(toText(facts.stderr));
  if (!saysFull && free >= (failed ? AMPLE_FREE_BYTES : MIN_FREE_BYTES)) return facts;
  throw new MachineError(
    `the disk of ${tmpdir()} is full, or nearly full. Make room there, or set TMPDIR to another folder`,
  );
}

function freeBytes(): number {
  const disk = ignoreErrors(() => statfsSync(tmpdir()));
  if (!disk || disk.blocks === 0) return Number.POSITIVE_INFINITY;
  return disk.files > 0 && disk.ffree < MIN_FREE_FILES ? 0 : disk.bavail * disk.bsize;
}
