/** Returns undefined if the action throws. Use it only where a failure is expected and harmless. */
export function ignoreErrors<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
