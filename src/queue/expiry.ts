/** BullMQ's keys never expire, so each lane has a lease that does. A lane without one is removed by whoever comes next. */
import { Queue } from 'bullmq';
import { type Link, PREFIX } from './link.js';
import { LANE_EXPIRY_MS } from './timers.js';

const LANES = `${PREFIX}:lanes`;

export async function renewLease({ redis }: Link, lane: string): Promise<void> {
  await Promise.all([redis.set(`${LANES}:${lane}`, '', 'PX', LANE_EXPIRY_MS), redis.sadd(LANES, lane)]);
}

export async function removeExpiredLanes(link: Link): Promise<void> {
  for (const lane of await link.redis.smembers(LANES)) {
    if (await link.redis.exists(`${LANES}:${lane}`)) continue;
    const queue = new Queue(lane, link.options).on('error', () => {});
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await link.redis.srem(LANES, lane);
  }
}
