import { held } from 'marblepad';
import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const holds = (text) => chart('actions', (_, source) => held(source.tick$), text);

describe('held', () => {
  it('adds one hold a tick, counting from 1 at each press, with the latest level', () =>
    holds(`
      walk  -p---7-r-p--|
      tick  --t-t-t-t-t-|
      =>
      walk  -pa-bcdr-pa-|
      a = {"phase":"hold","value":1,"ticks":1}
      b = {"phase":"hold","value":1,"ticks":2}
      d = {"phase":"hold","value":0.7,"ticks":3}`));

  it('holds a stick with its direction, and ignores motion and light touches', () =>
    holds(`
      look   -↓a-
      steer  -3--
      tick   ---t
      a = [3, 4] delta
      =>
      look   -pab
      steer  -c--
      a = [3, 4] delta; b = hold [0, 1]`));

  it('runs the tick before input of the same instant', () =>
    holds(`
      jump  -p-r
      tick  -t-t
      =>
      jump  -p-(hr)`));
});
