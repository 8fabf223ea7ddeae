import { actionState, bindControls, Binders, inputMap, threshold, ticks } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { expect, it } from 'vitest';

function setUp() {
  const [devices, binders, log] = [new VirtualDevices(), new Binders(), []];
  devices.raw$
    .pipe(
      bindControls(inputMap({ jump: 'Space' })),
      threshold(),
      actionState(ticks(60, devices.clock)),
    )
    .subscribe(binders.next.bind(binders));
  const note = (text) => () => log.push(text);
  return { devices, binders, log, note };
}

it('fires once when the left button is pressed with Shift held', () => {
  const { devices, binders, log, note } = setUp();
  binders
    .when('pick', { Shift: 'held', MouseLeft: 'justPressed' })
    .on('ship', 'pick', note('pick'));
  devices.tap('MouseLeft').waitTicks().press('ShiftRight').waitTicks();
  expect(log).toEqual([]);
  devices.press('MouseLeft').waitTicks(3);
  expect(log).toEqual(['pick']);
});

it('takes more conditions later, on actions too, and never fires without any', () => {
  const { devices, binders, log, note } = setUp();
  binders.on('ship', 'slam', note('slam'));
  devices.waitTicks();
  binders.when('slam', { jump: 'released' }).when('slam', { KeyS: 'held' });
  devices.tap('Space').waitTicks().press('KeyS').waitTicks().tap('Space').waitTicks(2);
  expect(log).toEqual(['slam']);
});

it('does not take a cancellation for a release', () => {
  const { devices, binders, log, note } = setUp();
  binders.when('shoot', { jump: 'released' }).on('ship', 'shoot', note('shoot'));
  devices.press('Space').waitTicks().blur().waitTicks();
  expect(log).toEqual([]);
});

it("removes an owner's callbacks from one binder or all, and nobody else's", () => {
  const { devices, binders, log, note } = setUp();
  binders.when('a', { jump: 'held' }).when('b', { jump: 'held' });
  binders.on('ship', 'a', note('a1')).on('ship', 'a', note('a2')).on('ship', 'b', note('b'));
  binders.on('hud', 'a', note('hud'));
  const tick = () => (devices.waitTicks(), log.splice(0));
  devices.press('Space');
  expect(tick()).toEqual(['a1', 'a2', 'hud', 'b']);
  binders.off('ship', 'a');
  expect(tick()).toEqual(['hud', 'b']);
  binders.off('ship');
  expect(tick()).toEqual(['hud']);
});

it('lets a callback remove and add callbacks', () => {
  const { devices, binders, log, note } = setUp();
  binders.when('a', { jump: 'held' });
  binders.on('ship', 'a', () => binders.off('ship').on('wreck', 'a', note('wreck')));
  binders.on('ship', 'a', note('ship')).on('hud', 'a', note('hud'));
  devices.press('Space').waitTicks(2);
  expect(log).toEqual(['hud', 'hud', 'wreck']);
});
