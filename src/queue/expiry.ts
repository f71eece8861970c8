/**
 * BullMQ's keys never expire, so each job queue has a lease: a separate key that does expire. Workers and coordinators
 * remove the queues whose lease has expired.
 */
import { Queue } from 'bullmq';
import { type Connections, PREFIX } from './connections.js';
import { QUEUE_EXPIRY_MS } from './timers.js';

const LEASES = `${PREFIX}:lanes`;

export async function renewLease({ redis }: Connections, name: string): Promise<void> {
  await Promise.all([redis.set(`${LEASES}:${name}`, '', 'PX', QUEUE_EXPIRY_MS), redis.sadd(LEASES, name)]);
}

export async function removeExpiredQueues(connections: Connections): Promise<void> {
  for (const name of await connections.redis.smembers(LEASES)) {
    if (await connections.redis.exists(`${LEASES}:${name}`)) continue;
    const queue = new Queue(name, connections.bullOptions).on('error', () => {});
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await connections.redis.srem(LEASES, name);
  }
}
