import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { brief, rig } from '../support/rig.js';

const map = pad.inputMap({ fire: ['KeyF', 'PadLeftTrigger'], look: 'MouseMove' });
const turret = {
  map: pad.inputMap({ fire: ['KeyG', 'PadRightTrigger'], look: 'Wheel' }),
  claims: [],
};

function inTurret() {
  const parts = rig({ states: { turret } }, map);
  parts.input.enter('turret');
  return parts;
}

describe('an action that two states have', () => {
  it.each([false, true])('is down while either holds it, recorded midway: %s', (records) => {
    const { devices, input, heard } = inTurret();
    devices.press('KeyF').press('KeyG');
    if (records) input.record();
    devices.release('KeyG').wait(20);
    expect([input.state.pressed('fire'), heard()]).toEqual([true, ['fire press']]);
    devices.release('KeyF').wait(20).tap('KeyG');
    expect([input.state.pressed('fire'), heard()]).toEqual([
      false,
      ['fire release', 'fire press', 'fire release'],
    ]);
  });

  it('has the stronger value, and the one that is pressed first', () => {
    const { devices, input } = inTurret();
    const values = [];
    input.action$.subscribe(({ phase, value }) => values.push(`${phase} ${value}`));
    const [left, right] = ['PadLeftTrigger', 'PadRightTrigger'];
    devices
      .set(left, 0.3)
      .set(right, 0.2)
      .set(right, 0.9)
      .set(right, 0.4)
      .set(left, 0.45)
      .set(right, 0)
      .set(left, 0);
    expect(values).toEqual(['change 0.3', 'press 0.9', 'change 0.4', 'release 0.45', 'change 0']);
  });

  it('is cancelled only with the last of them, and sums their motion', () => {
    const { devices, input, heard } = inTurret();
    devices.press('KeyG').press('KeyF').moveMouse(0, 3).scroll(4).wait(17);
    expect(input.state.delta('look').y).toBe(7);
    heard();
    input.leave('turret');
    expect(heard()).toEqual([]);
    devices.blur();
    expect(heard()).toEqual(['fire blur']);
  });

  it("still gives each state's handlers their own edges", () => {
    const { devices, input } = inTurret();
    const own = [];
    input.onState('turret', (event) => own.push(brief(event)));
    devices.press('KeyF').tap('KeyG');
    expect(own).toEqual(['fire press', 'fire release']);
  });

  it('replays a tape of the first release as it was played then', () => {
    const { devices, input } = inTurret();
    const tape = input.record();
    devices.press('KeyF').tap('KeyG').wait(17);
    const { events, ...rest } = tape.recording();
    const prime = { time: 0, event: { ...events[0].event, id: '["prime",60]' } };
    const isPressed = (played) =>
      runReplay(
        { ...rest, events: played },
        { input: pad.controllerPipeline(map) },
      ).outputs[0].event.pressed('fire');
    expect([isPressed(events), isPressed(events.with(0, prime))]).toEqual([true, false]);
  });
});

describe('a list in resume', () => {
  const onFoot = pad.inputMap({ walk: 'KeyW', getIn: 'KeyE' });
  const options = {
    resume: ['KeyW'],
    states: { car: { map: pad.inputMap({ drive: 'KeyW', getOut: 'KeyE' }), resume: ['KeyW'] } },
  };

  it('drives with the W that is held, and does not leave by the E that entered', () => {
    const { devices, input, heard } = rig(options, onFoot);
    input.on('getIn', 'press', () => input.enter('car'));
    input.on('getOut', 'press', () => input.leave('car'));
    devices.press('KeyW').press('KeyE').release('KeyE');
    expect(heard()).toEqual([
      'walk press',
      'getIn press',
      'walk layer',
      'getIn layer',
      'drive press',
    ]);
    devices.press('KeyE');
    expect(heard()).toEqual(['getOut press', 'drive layer', 'getOut layer', 'walk press']);
  });
});
