/**
 * Runs a generator that exports a fast-check arbitrary of inputs, or a function from a size to one.
 *
 *   drive-arbitrary.mjs SEED SIZE        prints one input
 *   drive-arbitrary.mjs SEED SIZE PATH   prints, as JSON, what fast-check would try in place of the input at PATH
 */
import fc from 'fast-check';
// @ts-expect-error: the package.json that aval lays beside this file says which module this is.
import { arbitrary } from '#generator';

const MOST_SHRINKS = 200;

const [seed, size, path] = process.argv.slice(2);
const inputs = (typeof arbitrary === 'function' ? arbitrary(Number(size)) : arbitrary).map(asInput);
const settings = { seed: Number(seed), unbiased: true };

process.stdout.write(
  path === undefined
    ? fc.sample(inputs, { ...settings, numRuns: 1 }).join('')
    : JSON.stringify(fc.sample(inputs, { ...settings, numRuns: MOST_SHRINKS, path: `${path}:0` })),
);

/**
 * @param {unknown} value
 * @returns {string}
 */
function asInput(value) {
  if (typeof value !== 'string') throw new TypeError('the arbitrary must give strings: map its values to input text');
  return value.endsWith('\n') ? value : `${value}\n`;
}
