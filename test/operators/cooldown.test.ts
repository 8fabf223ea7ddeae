import { cooldown } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const passes = (text) => chart('actions', (scheduler) => cooldown(6, scheduler), text);

describe('cooldown', () => {
  it('drops an early press whole, and passes one at exactly the end', () =>
    passes(`
      fire  pr---p=h=rpr----pr
      jump  --pr--------------
      =>
      fire  pr--------pr----pr
      jump  --pr--------------`));

  it('does not leave a trigger half pulled when it drops the press', () =>
    passes(`
      fire  pr-39r-3
      aim   →ra→r---
      a = [0.3, 0]
      =>
      fire  pr-3a--3
      aim   prcb----
      a = change 0; b = change [0, 0]`));

  it('passes motion during a dropped press', () =>
    passes(`
      look  prpa-r
      a = [1, 1] delta
      =>
      look  pr-a--
      a = [1, 1] delta`));
});
