import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readMarkerFile } from '../../src/marks/marker-file.js';
import { gradedClass, post, startMark, target } from './marking-class.js';

const copyOfClass = gradedClass();

test('three processes, two of them with one marker, are killed while they save, and lose no confirmed change', async () => {
  const root = copyOfClass();
  const confirmed = { m1: [], m2: [] };
  const work = async (marker: string, worker: number) => {
    for (let round = 0; round < 10; round++) {
      const { url, stop } = await startMark(root, '--marker', marker);
      const on = await target(url, 's001');
      const killed = setTimeout(300 + ((round * 137 + worker * 59) % 400)).then(() => stop('SIGKILL'));
      for (let n = 0; ; n++) {
        const id = `${worker}-${round}-${n}`;
        const reply = await post(url, { kind: 'comment', ...on, id, content: { text: id } }).catch(() => undefined);
        if (!reply) break;
        if (reply.status === 204) confirmed[marker].push(id);
      }
      await killed;
    }
  };
  await Promise.all(['m1', 'm1', 'm2'].map(work));
  for (const [marker, ids] of Object.entries(confirmed)) {
    const [{ comments }] = readMarkerFile(join(root, `out/marks/${marker}.json`), 'lab').students;
    const saved = new Set(comments.map(({ id }) => id));
    expect(ids.length).toBeGreaterThan(0);
    expect(ids.filter((id) => !saved.has(id))).toEqual([]);
  }
});
