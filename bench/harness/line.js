import { seededRandom } from 'marblepad/determinism';

/** 100 ms there and back, at 60 frames a second. */
const ONE_WAY = 3;
const LOSS = 0.05;

/**
 * One direction of a network, counted in frames. A reliable message that is lost comes a round trip
 * and a frame later, and holds up the reliable ones after it.
 */
export function lineOf(seed, burst) {
  const random = seededRandom(seed);
  const due = new Map();
  let [now, toLose, lastReliable] = [0, 0, 0];
  const isLost = () => {
    if (toLose === 0 && random() * (burst * (1 - LOSS) + LOSS) < LOSS) toLose = burst;
    return toLose > 0 && toLose-- > 0;
  };
  const line = {
    bytes: 0,
    onMessage() {},
    send(message, isReliable) {
      let at = now + ONE_WAY;
      line.bytes += message.length;
      if (isLost()) {
        if (!isReliable) return;
        at += 2 * ONE_WAY + 1;
      }
      if (isReliable) at = lastReliable = Math.max(at, lastReliable);
      due.set(at, [...(due.get(at) ?? []), message]);
    },
    advance() {
      for (const message of due.get(++now) ?? []) line.onMessage(message);
      due.delete(now);
    },
  };
  return line;
}
