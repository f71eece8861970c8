/** How much of the start, and how much of the end, of a long stderr is kept. */
export const EDGE_BYTES = 32 * 1024;

const CUT = Buffer.from('\n[...]\n');

/** Adds a chunk to the start and the end kept so far. */
export function keepEdges(edges: Buffer, chunk: Buffer): Buffer {
  const all = Buffer.concat([edges, chunk]);
  return all.length <= 2 * EDGE_BYTES ? all : Buffer.concat([all.subarray(0, EDGE_BYTES), all.subarray(-EDGE_BYTES)]);
}

/** Marks where the middle of a stream was left out, and drops the parts of any character that the cut split. */
export function markCut(edges: Buffer, totalBytes: number): Buffer {
  if (totalBytes <= edges.length) return edges;
  const continues = (at: number) => ((edges[at] ?? 0) & 0xc0) === 0x80;
  let end = EDGE_BYTES - 1;
  while (end > EDGE_BYTES - 4 && continues(end)) end--;
  let start = EDGE_BYTES;
  while (start < EDGE_BYTES + 3 && continues(start)) start++;
  return Buffer.concat([edges.subarray(0, end), CUT, edges.subarray(start)]);
}
