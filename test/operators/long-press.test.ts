import { bind, inputMap, longPress, threshold } from 'marblepad';
import { pipe } from 'rxjs';
import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const fires = (text) => chart('actions', (scheduler) => longPress(5, scheduler), text);

describe('longPress', () => {
  it('fires once, at the moment reached, with the level of that moment', () =>
    fires(`
      charge  -p==r--p=7=========r
      block   --p=================
      =>
      charge  ------------a-------
      block   -------x------------
      a = {"interaction":"longPress","value":0.7}`));

  it('has fired when the release comes at exactly the duration, and not 1 ms before', () =>
    fires(`
      charge  p====r-p===r--
      =>
      charge  -----x--------`));

  it('fires nothing after a cancellation or after the end', () =>
    fires(`
      charge  p=B---p=|
      =>
      charge  --------|`));

  it('fires nothing for two short presses that overlap on one action', () =>
    chart(
      'raw',
      (scheduler) =>
        pipe(bind(inputMap({ go: ['KeyW', 'KeyA'] })), threshold(), longPress(400, scheduler)),
      `
      KeyW  p 49ms - 49ms r 49ms -
      KeyA  - 49ms p 49ms - 49ms r
      =>
      go    -`,
    ));
});
