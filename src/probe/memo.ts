/** What any entry is taken to cost, beside its content. */
const ENTRY_BYTES = 1000;

/** Remembers values until they fill its room. It then keeps the first ones, which every hunt of a class asks for again. */
export class Memo<Value> {
  readonly #values = new Map<string, Promise<Value>>();
  readonly #bytesOf: (value: Value) => number;
  #roomBytes: number;

  constructor(roomBytes: number, bytesOf: (value: Value) => number) {
    this.#roomBytes = roomBytes;
    this.#bytesOf = bytesOf;
  }

  async get(key: string, make: () => Promise<Value>): Promise<Value> {
    const known = this.#values.get(key);
    if (known) return known;
    const making = make();
    this.#values.set(key, making);
    const value = await making;
    const bytes = ENTRY_BYTES + this.#bytesOf(value);
    if (bytes > this.#roomBytes) this.#values.delete(key);
    else this.#roomBytes -= bytes;
    return value;
  }
}
