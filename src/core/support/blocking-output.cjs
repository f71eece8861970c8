/**
 * When a pipe is full, Node.js keeps further output in memory, and `process.exit` discards it. The output would then
 * depend on how fast aval reads. This makes each write wait, as it does in a terminal or a file.
 */
for (const name of ['stdout', 'stderr']) {
  const { get, ...property } = Object.getOwnPropertyDescriptor(process, name) ?? {};
  if (!get) continue;
  Object.defineProperty(process, name, {
    ...property,
    get() {
      const stream = get.call(process);
      stream._handle?.setBlocking?.(true);
      Object.defineProperty(process, name, { ...property, get: () => stream });
      return stream;
    },
  });
}
