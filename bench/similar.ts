import { join } from 'node:path';
import type { Pair } from '../src/insights/similarity/model.js';
import { type Extension, FULL_DISGUISE, madeProgram, seedsOf } from '../test/support/made-programs.js';
import { type Figure, race, runAval, type Scenario, seconds, writeFile } from './measure.js';

/** Every student has the first function, and aval is not told so. */
const SHARED_SEED = 1;
/** One student in this many copies from the one before. */
const COPIES_EVERY = 50;

export const similar: Scenario = async (folder, scale) => {
  const students = Math.ceil(600 * scale);
  const python = await measure(folder, 'py', students, 3);
  const java = await measure(folder, 'java', students, 3);
  const large = await measure(folder, 'py', 10 * students, 1);
  const ratio = large.time / python.time;
  return [
    ...[python, java].map(
      ({ what, time, peakMb, foundCopies }): Figure => ({
        what,
        measured: `${seconds(time)}, ${Math.round(peakMb)} MB`,
        target: { text: 'under 10 s and 400 MB', met: time < 10 && peakMb < 400 && foundCopies },
      }),
    ),
    {
      what: large.what,
      measured: `${seconds(large.time)}: ${ratio.toFixed(1)}x, ${Math.round(large.peakMb)} MB`,
      target: { text: 'at most 15x', met: ratio <= 15 && large.foundCopies },
    },
  ];
};

/** `foundCopies` says whether the disguised copies were exactly the top pairs. */
async function measure(folder: string, extension: Extension, students: number, rounds: number) {
  const source = `${extension}-${students}`;
  const copies = new Set<string>();
  let lines = 0;
  for (let at = 0; at < students; at++) {
    const isCopy = at % COPIES_EVERY === 1;
    const seeds = [SHARED_SEED, ...seedsOf(isCopy ? at - 1 : at, extension === 'py' ? 8 : 7)];
    const text = madeProgram(extension, seeds, isCopy ? FULL_DISGUISE : {});
    writeFile(join(folder, source, `s${at}.${extension}`), text);
    lines += text.split('\n').length - 1;
    if (isCopy) copies.add([`s${at - 1}`, `s${at}`].sort().join());
  }
  let last = { stdout: '', peakMb: 0 };
  const time = await race(rounds, {
    aval: async () => {
      last = await runAval(folder, ['similar', source, '--json', `--top=${copies.size}`]);
    },
  });
  const { pairs }: { pairs: Pair[] } = JSON.parse(last.stdout);
  return {
    what: `Similarity of ${students} .${extension} submissions of ${Math.round(lines / students)} lines`,
    time: time('aval'),
    peakMb: last.peakMb,
    foundCopies: pairs.filter(({ a, b }) => copies.has([a, b].sort().join())).length === copies.size,
  };
}
