import { assignPlayers, createController, localPlayers } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';

const inPipe = (isTimed) => (devices) =>
  devices.raw$.pipe(assignPlayers(isTimed ? { scheduler: devices.clock } : {}));
const inController = ({ clock, raw$ }) =>
  createController({ jump: ['PadSouth'] }, { players: localPlayers(), clock, devices: () => raw$ })
    .player$;

function table(seatsOf) {
  const devices = new VirtualDevices();
  const events = collect(seatsOf(devices));
  devices.plugIn('pad0').plugIn('pad1');
  const seats = () =>
    events
      .splice(0)
      .filter(({ type }) => type !== 'input')
      .map(({ type, player, device }) => `${player} ${type} ${device}`);
  /** One press that both pads report, the second `lag` ms later. */
  const pressBoth = (first, second, lag = 0) => {
    devices.press('PadSouth', first).wait(lag).press('PadSouth', second).wait(80);
    devices.release('PadSouth', first).wait(lag).release('PadSouth', second).wait(200);
  };
  return { devices, seats, pressBoth };
}

const TIMED = [
  ['localPlayers', inController],
  ['assignPlayers with a scheduler', inPipe(true)],
];

describe.each([...TIMED, ['assignPlayers', inPipe(false)]])('%s', (_, seatsOf) => {
  it.each([0, 17])('seats a pad that a remapper shows twice once, %d ms apart', (lag) => {
    const { seats, pressBoth } = table(seatsOf);
    pressBoth('pad0', 'pad1', lag);
    pressBoth('pad0', 'pad1', lag);
    pressBoth('pad1', 'pad0', lag);
    expect(seats()).toEqual(['1 joined pad0']);
  });

  it('seats a second person whose press looked like a copy at their next, while the first plays', () => {
    const { devices, seats, pressBoth } = table(seatsOf);
    pressBoth('pad0', 'pad1');
    devices.press('PadRightTrigger', 'pad0').tap('PadWest', 'pad0').wait(100);
    devices.tap('PadSouth', 'pad1');
    expect(seats()).toEqual(['1 joined pad0', '2 joined pad1']);
  });

  it('does not guess whose is whose when two equal pads return in other slots', () => {
    const { devices, seats } = table(seatsOf);
    devices.tap('PadSouth', 'pad0').wait(500).tap('PadSouth', 'pad1');
    devices.unplug('pad0').unplug('pad1');
    seats();
    devices.plugIn('pad3').plugIn('pad2');
    expect(seats()).toEqual([]);
    devices.tap('PadSouth', 'pad2').wait(500).tap('PadSouth', 'pad3');
    expect(seats()).toEqual(['1 reclaimed pad2', '2 reclaimed pad3']);
  });
});

describe.each(TIMED)('%s', (_, seatsOf) => {
  it('seats two people whose presses overlap', () => {
    const { seats, pressBoth } = table(seatsOf);
    pressBoth('pad0', 'pad1', 50);
    expect(seats()).toEqual(['1 joined pad0', '2 joined pad1']);
  });

  it.each([0, 17])(
    'takes back the seat of a copy that reports %d ms before a seated pad',
    (lag) => {
      const { devices, seats, pressBoth } = table(seatsOf);
      devices.tap('PadSouth', 'pad1').wait(500);
      pressBoth('pad0', 'pad1', lag);
      pressBoth('pad0', 'pad1', lag);
      expect(seats()).toEqual(['1 joined pad1', '2 joined pad0', '2 left pad0']);
    },
  );

  it("keeps a lost player's seat for them when such a copy has taken it", () => {
    const { devices, seats, pressBoth } = table(seatsOf);
    devices
      .tap('PadSouth', 'pad1')
      .wait(500)
      .join('pad2', 'PadSouth', 'B')
      .unplug('pad2')
      .wait(500);
    seats();
    pressBoth('pad0', 'pad1');
    devices.plugIn('pad2', 'B');
    expect(seats()).toEqual(['2 reclaimed pad0', '2 lost pad2', '2 reclaimed pad2']);
  });

  it('seats a pad that is shown twice once after it has been plugged in again', () => {
    const { devices, seats, pressBoth } = table(seatsOf);
    pressBoth('pad0', 'pad1');
    devices.unplug('pad1').unplug('pad0').plugIn('pad0').plugIn('pad1');
    pressBoth('pad0', 'pad1');
    expect(seats()).toEqual(['1 joined pad0', '1 lost pad0', '1 reclaimed pad0']);
  });
});
