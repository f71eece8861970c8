/** Loaded into the command under measurement: leaves its peak resident size, in KB, in a file. */
import { writeFileSync } from 'node:fs';

const path = process.env.AVAL_BENCH_PEAK;
if (path) process.on('exit', () => writeFileSync(path, String(process.resourceUsage().maxRSS)));
