// One operation is an event that is encoded to a tape and decoded again.
import { decodeTape, encodeTape, orThrow } from 'marblepad';
import { scriptedRecording } from '../workload.js';

export function setUp({ length }) {
  const recording = scriptedRecording(length);
  return (operations) => {
    let count = 0;
    while (count < operations)
      count += orThrow(decodeTape(orThrow(encodeTape(recording)))).events.length;
    return count;
  };
}
