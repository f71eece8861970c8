import assert from 'node:assert';
import type { Results } from '../src/core/model/results.js';
import { packagePath } from '../src/node/files/package.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds } from './measure.js';

/** All the games of Mastermind by the walk, against the same games with a warm start each. */
export const games: Scenario = async (folder, scale) => {
  // With four digits there are 256 games.
  const digits = scale < 1 ? 4 : 6;
  const compare = async (what: string, path: string, rounds: number, target: number): Promise<Figure> => {
    const played = new Set<string>();
    const play = async (walk: 'on' | 'off'): Promise<void> => {
      const flags = ['--all', '--json', '--isolation=sandbox', `--jobs=${JOBS}`, `--digits=${digits}`];
      const { stdout } = await runAval(folder, ['play', packagePath(path), ...flags], { AVAL_WALK: walk });
      const results: Results = JSON.parse(stdout);
      played.add(JSON.stringify(results.submissions[0]?.tests.map(({ verdict, game }) => [verdict, game])));
    };
    const time = await race(rounds, { walk: () => play('on'), separate: () => play('off') });
    assert.equal(played.size, 1, 'the walk and the separate games disagree');
    const ratio = time('separate') / time('walk');
    return {
      what: `All the games of ${what}, by the walk and separately`,
      measured: `${seconds(time('walk'))} against ${seconds(time('separate'))}: ${ratio.toFixed(1)}x`,
      target: { text: `at least ${target}x`, met: ratio >= target },
    };
  };
  return [
    await compare('a minimax solver', 'bench/programs/minimax.py', 1, 25),
    await compare('the reference', 'reference/mastermind/mastermind.py', 3, 4),
  ];
};
