import fc from 'fast-check';

/** @param {number} size */
export const arbitrary = (size) =>
  fc
    .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1, maxLength: Math.max(size, 1), size: 'max' })
    .map((numbers) => numbers.join(' '));
