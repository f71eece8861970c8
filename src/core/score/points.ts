/** A sum without the noise of floating point. It is not rounded again. */
export function addPoints(a: number, b: number): number {
  return Number((a + b).toFixed(9)) + 0;
}

/** To hundredths, with halves going up however floating point holds them. */
export function roundPoints(points: number): number {
  return Math.round(Number((points * 100).toPrecision(12))) / 100 + 0;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
