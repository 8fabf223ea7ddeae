import { assignPlayers, ofPlayer } from 'marblepad';
import { marbleTest, VirtualDevices } from 'marblepad/marbles';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

function table(options?) {
  const [devices, leave$] = [new VirtualDevices(), new Subject()];
  const events = collect(devices.raw$.pipe(assignPlayers({ ...options, leave: leave$ })));
  const brief = ({ type, player, device, input }) =>
    input
      ? `${player}: ${input.control} ${input.cancelled ?? input.value}`
      : `${player} ${type} ${device}`;
  const all = () => events.splice(0).map(brief);
  return { devices, leave$, all, seats: () => all().filter((line) => !line.includes(':')) };
}

describe('assignPlayers', () => {
  it('joins a device at its first press, which the game does not see', () =>
    chart(
      'raw',
      () => (raw$) => raw$.pipe(assignPlayers(), ofPlayer(2)),
      `
      Space      -pr-pr-----
      pad0       p----------
      PadLeftX   --9--------
      PadSouth   ----p=r-pr-
      =>
      PadConnected  ----p------
      PadLeftStick  ----9------
      PadSouth      --------pr-`,
    ));

  it('keeps B player 2, and gives player 1 pad A back at another index', () => {
    const { devices, all, seats } = table();
    devices
      .plugIn('pad0', 'A')
      .plugIn('pad1', 'B')
      .tap('PadSouth')
      .tap('PadSouth', 'pad1')
      .press('PadEast');
    expect(seats()).toEqual(['1 joined pad0', '2 joined pad1']);
    devices
      .unplug('pad0')
      .plugIn('pad0', 'C')
      .plugIn('pad2', 'A')
      .press('PadEast', 'pad2')
      .press('PadEast', 'pad1')
      .press('PadEast');
    expect(all()).toEqual([
      '1: PadEast unplug',
      '1: PadConnected 0',
      '1 lost pad0',
      '1 reclaimed pad2',
      '1: PadConnected 1',
      '1: PadEast 1',
      '2: PadEast 1',
      '3 joined pad0',
      '3: PadConnected 1',
    ]);
  });

  it('tells equal pads apart by their old index, and does not guess while two seats could be theirs', () => {
    const { devices, seats } = table();
    for (const pad of ['pad0', 'pad1', 'pad2']) devices.plugIn(pad).tap('PadSouth', pad);
    devices.unplug('pad2').unplug('pad1').unplug('pad0');
    seats();
    devices.plugIn('pad2').plugIn('pad5');
    expect(seats()).toEqual(['3 reclaimed pad2']);
    devices.tap('PadSouth', 'pad5').plugIn('pad6');
    expect(seats()).toEqual(['1 reclaimed pad5', '2 reclaimed pad6']);
  });

  it("at a full table turns a device away, or gives it a lost player's seat", () => {
    const { devices, seats } = table({ maxPlayers: 1 });
    devices.plugIn('pad0', 'A').tap('PadSouth').plugIn('pad1', 'B').tap('PadSouth', 'pad1');
    devices.unplug().tap('PadSouth', 'pad1').tap('Space');
    expect(seats()).toEqual(['1 joined pad0', '1 lost pad0', '1 reclaimed pad1']);
  });

  it('counts keyboard and mouse as one, and joins by listed controls and firm presses alone', () => {
    const { devices, all } = table({ join: ['MouseLeft', 'Shift', 'PadLeftTrigger', 'MouseMove'] });
    devices.tap('Space').moveMouse(5, 5).set('PadLeftTrigger', 0.4).tap('MouseLeft', 'game');
    devices
      .tap('MouseLeft')
      .press('KeyA')
      .set('PadLeftTrigger', 0.5)
      .set('PadLeftTrigger', 0.12)
      .set('PadLeftTrigger', 0.6);
    expect(all()).toEqual(['1 joined keyboard', '1: KeyA 1', '2 joined pad0']);
  });

  it('splits one keyboard between two players', () => {
    const { devices, all } = table({
      keyboardSeats: [
        ['KeyA', 'KeyD'],
        ['ArrowLeft', 'Shift'],
      ],
    });
    devices.tap('KeyQ').tap('ShiftRight').tap('KeyA').press('KeyD').press('ArrowLeft');
    expect(all()).toEqual([
      '1 joined keyboard',
      '2 joined keyboard',
      '2: KeyD 1',
      '1: ArrowLeft 1',
    ]);
  });

  it("frees a leaver's number, cancels what they held, and changes nobody else's", () => {
    const { devices, leave$, all } = table();
    devices.plugIn().tap('PadSouth').tap('Space').press('PadEast').tilt('PadLeftStick', 1, 0);
    all();
    leave$.next(1);
    leave$.next(3);
    devices.press('KeyA').tap('PadSouth').release('PadEast');
    expect(all()).toEqual([
      '1: PadEast layer',
      '1: PadLeftStick layer',
      '1 left pad0',
      '2: KeyA 1',
      '1 joined pad0',
      '1: PadConnected 1',
      '1: PadLeftStick 1',
    ]);
    devices.unplug();
    all();
    leave$.next(1);
    devices.plugIn();
    expect(all()).toEqual(['1 left pad0']);
  });

  it('passes the end of the stream on', () =>
    marbleTest(({ raw, expectObservable }) => {
      const joined = { type: 'joined', player: 1, device: 'touch' };
      expectObservable(raw('Touch0 -p-|').pipe(assignPlayers())).toBe('-j-|', { j: joined });
    }));
});
