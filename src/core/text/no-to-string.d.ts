/** On a `Uint8Array`, `toString` gives "100,101" and not the text. This makes a call to it useless to the type checker. */
interface Uint8Array {
  toString(): unknown;
}
