/** The estimated memory that an entry uses, besides its content. */
const ENTRY_BYTES = 1000;

/**
 * A cache with a size limit. When it is full it keeps its oldest values, because every hunt in a class asks for those
 * first. The machine may cause a failure, so only the second failure for a key is kept.
 */
export class Memo<Value> {
  readonly #values = new Map<string, Promise<Value>>();
  readonly #failedOnce = new Set<string>();
  #freeBytes: number;

  constructor(
    freeBytes: number,
    private readonly bytesOf: (value: Value) => number,
  ) {
    this.#freeBytes = freeBytes;
  }

  async get(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.#values.get(key);
    if (known) return known;
    const making = make();
    this.#values.set(key, making);
    const value = await making.catch((error: unknown) => {
      if (!this.#failedOnce.has(key)) this.#values.delete(key);
      this.#failedOnce.add(key);
      throw error;
    });
    const bytes = ENTRY_BYTES + this.bytesOf(value);
    if (bytes > this.#freeBytes) this.#values.delete(key);
    else this.#freeBytes -= bytes;
    return value;
  }
}
