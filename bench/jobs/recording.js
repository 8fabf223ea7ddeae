// Key events through the plain pipe, with a new tape for each round.
import { bind, GameClock, keyboard, memoryTape, record, threshold } from 'marblepad';
import { fileTape } from 'marblepad/node';
import { identity } from 'rxjs';
import { FRAME_MS, mapOf } from '../contenders/marblepad-map.js';
import { setUp as setUpKeys } from './key-events.js';

export function setUp({ sink, folder }) {
  const clock = new GameClock();

  const recorders = {
    none: () => identity,
    memory: () => record(memoryTape(), clock),
    file: () => record(fileTape(`${folder}/keys.tape`, { overwrite: true }), clock),
  };
  let connect;
  const run = setUpKeys(
    {},
    {
      listen(actions, onPress) {
        const map = mapOf(actions);
        connect = () =>
          keyboard()
            .pipe(recorders[sink](), bind(map), threshold())
            .subscribe(({ phase }) => phase === 'press' && onPress());
        return () => clock.advanceBy(FRAME_MS);
      },
    },
  );
  return (operations) => {
    const subscription = connect();
    const checksum = run(operations);
    subscription.unsubscribe();
    return checksum;
  };
}
