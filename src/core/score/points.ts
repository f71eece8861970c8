/** Adds two amounts, and removes the error of floating point. */
export function addPoints(a: number, b: number): number {
  return Number((a + b).toFixed(9)) + 0;
}

/** Rounds to hundredths. A half always rounds up, even when floating point stores it as slightly less. */
export function roundPoints(points: number): number {
  return Math.round(Number((points * 100).toPrecision(12))) / 100 + 0;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
