/** Keeps only the values that were used last. */
export class RecentlyUsed<Value extends object> {
  readonly #values = new Map<string, Value>();

  constructor(private readonly size: number) {}

  get(key: string, make: () => Value): Value {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    for (const old of [...this.#values.keys()].slice(0, -this.size)) this.#values.delete(old);
    return value;
  }
}
