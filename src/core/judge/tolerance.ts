import type { Tolerance } from '../model/comparison.js';

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

/** Numbers with more digits than this, or a larger exponent, are compared in floating point. */
const EXACT_DIGITS = 2000;

/** Reads a finite decimal number. `inf`, `nan`, `0x10`, `3abc` and the empty string give undefined. */
export function parseDecimal(text: string): number | undefined {
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Whether a number is written with no point and no exponent. */
export function isInteger(text: string): boolean {
  return /^[+-]?\d+$/.test(text);
}

/** With `asDoubles`, the rounding errors of floating point are kept, so that the verdict is that of a judge that uses doubles. */
export function isWithinTolerance(
  expectedText: string,
  actualText: string,
  tolerance: Tolerance,
  asDoubles = false,
): boolean {
  const [expected, actual] = [parseDecimal(expectedText), parseDecimal(actualText)];
  if (expected === undefined || actual === undefined) return false;
  const margin = Math.max(tolerance.absolute, tolerance.relative * Math.abs(expected)) - Math.abs(actual - expected);
  // In floating point, 1.1 - 1.0 is more than 0.1, and 2^53 + 1 equals 2^53. So values near the limit are compared exactly.
  const close = !asDoubles && Math.abs(margin) <= 1e-12 * Math.max(Math.abs(expected), Math.abs(actual));
  return (close ? isExactlyWithin(expectedText, actualText, tolerance) : undefined) ?? margin >= 0;
}

function isExactlyWithin(expectedText: string, actualText: string, tolerance: Tolerance): boolean | undefined {
  const numbers = [expectedText, actualText, String(tolerance.absolute), String(tolerance.relative)].map((text) => {
    const [, sign = '', whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
    return { digits: sign + whole + fraction, places: fraction.length - Number(exponent) };
  });
  if (numbers.some(({ digits, places }) => digits.length + Math.abs(places) > EXACT_DIGITS)) return undefined;
  const places = Math.max(0, ...numbers.map((number) => number.places));
  const [expected = 0n, actual = 0n, absolute = 0n, relative = 0n] = numbers.map(
    (number) => BigInt(number.digits) * 10n ** BigInt(places - number.places),
  );
  const size = (value: bigint): bigint => (value < 0n ? -value : value);
  const apart = size(actual - expected);
  return apart <= absolute || apart * 10n ** BigInt(places) <= relative * size(expected);
}
