import { ofAction } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('ofAction', () => {
  it('keeps the actions named', () =>
    chart(
      'actions',
      () => ofAction('jump', 'fire'),
      `
      jump  p--r
      fire  -pr-
      walk  p--r
      =>
      jump  p--r
      fire  -pr-`,
    ));
});
