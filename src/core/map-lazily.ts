/** Like `map`, but it makes each item only when it is read, and keeps none. The result can be read several times. */
export function mapLazily<Item, Result>(items: readonly Item[], map: (item: Item) => Result): Iterable<Result> {
  return {
    *[Symbol.iterator]() {
      for (const item of items) yield map(item);
    },
  };
}
