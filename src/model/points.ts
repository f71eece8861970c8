/** A sum without the noise of floating point. It is not rounded again. */
export function addPoints(a: number, b: number): number {
  return Number((a + b).toFixed(9)) + 0;
}
