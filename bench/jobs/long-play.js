// One operation decodes a tape of recorded play and replays it with 60 ticks a second.
import { actionState, bind, decodeTape, encodeTape, orThrow } from 'marblepad';
import { GameClock, playback, threshold, ticks } from 'marblepad';
import { of, VirtualTimeScheduler } from 'rxjs';
import { loadPlay, playMap } from '../../scripts/checks/play-files.js';

export function setUp({ path, isOnGameClock }) {
  const played = loadPlay(path);
  const bytes = orThrow(encodeTape(played));

  function replay() {
    const scheduler = isOnGameClock ? new GameClock() : new VirtualTimeScheduler();
    let states = 0;
    of(orThrow(decodeTape(bytes)))
      .pipe(playback(scheduler), bind(playMap), threshold(), actionState(ticks(60, scheduler)))
      .subscribe(() => states++);
    scheduler.flush();
    return Math.abs(states - played.duration * 0.06) < 2;
  }

  return (operations) => Array.from({ length: operations }, replay).filter(Boolean).length;
}
