// Runs one job in a process of its own, a round at a time, when the parent says so.
import { getHeapStatistics } from 'node:v8';

const usedHeap = () => getHeapStatistics().used_heap_size;

export function serveJob(setUp) {
  const run = setUp(JSON.parse(process.argv[2]));
  process.on('message', async ({ count, weigh }) => {
    if (weigh) globalThis.gc();
    const heap = usedHeap();
    const start = process.cpuUsage();
    const checksum = await run(count);
    const { user, system } = process.cpuUsage(start);
    process.send({ checksum, ns: (user + system) * 1000, bytes: usedHeap() - heap });
  });
}
