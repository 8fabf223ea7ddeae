// One operation is a checksum of 1,000 entities.
export function setUp(_, { memoryTape }) {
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
    for (let tick = 1; tick <= operations; tick++) tape.checksum(tick, { entities });
    return tape.recording().checksums.length;
  };
}
