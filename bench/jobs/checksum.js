// One operation is a checksum of 1,000 entities, or the JSON of them to compare with.
import { memoryTape } from 'marblepad';

export function setUp({ isJson }) {
  const entities = Array.from({ length: 1000 }, (_, id) => ({
    id,
    kind: id % 3 ? 'bullet' : 'ship',
    x: id * 1.37,
    y: 500 / (id + 3),
    vx: Math.sqrt(id),
    vy: -id / 7,
    isAlive: id % 5 > 0,
  }));
  return (operations) => {
    const tape = memoryTape();
    let texts = 0;
    for (let tick = 1; tick <= operations; tick++) {
      if (isJson) texts += +(JSON.stringify({ entities }).length > 0);
      else tape.checksum(tick, { entities });
    }
    return isJson ? texts : tape.recording().checksums.length;
  };
}
