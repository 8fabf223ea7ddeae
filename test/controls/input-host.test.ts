// Both suppliers of the seam must behave alike, so most of this runs on each.
import * as pad from 'marblepad';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { BehaviorSubject, map as mapTo, merge, NEVER, pipe } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { collect } from '../support/lanes.js';
import { memoryStorage, storeIn } from '../support/memory-storage.js';
import { brief } from '../support/rig.js';

const map = pad.inputMap({ punch: ['KeyJ', 'PadWest'], walk: 'PadLeftX' });
const master = pad.inputMap({ menu: 'Escape' });

const HOSTS = {
  controller(options) {
    const host = pad.createController(map, options);
    return [host, host.action$];
  },
  pipeHost(options) {
    const host = pad.pipeHost(map, options);
    const toggled = pad.toggle(NEVER, { actions: host.togglesOf() });
    return [host, host.raw$.pipe(pad.bind(host.mapOf()), pad.threshold(), toggled)];
  },
};

describe.each(Object.entries(HOSTS))('%s', (_, make) => {
  function rig(storage = memoryStorage()) {
    const devices = new VirtualDevices();
    const { clock } = devices;
    const options = { master, clock, devices: () => devices.raw$, store: storeIn(storage) };
    const [host, action$] = make(options);
    const events = collect(action$.pipe(mapTo(brief)));
    const controls = pad.playerControls(host);
    const slot = () => controls.getSnapshot().rows[0].keyboard[0];
    return { devices, host, controls, slot, storage, heard: () => events.splice(0) };
  }

  it('first tells what is connected and held', () => {
    const { devices, host } = rig();
    devices.plugIn().press('KeyQ').tap('KeyJ');
    expect(collect(host.input$).map(({ control }) => control)).toEqual(['PadConnected', 'KeyQ']);
  });

  it('keeps input from the game while blocked, and the press that ends the block too', () => {
    const { devices, host, heard } = rig();
    devices.press('KeyJ');
    const block = host.block().subscribe();
    expect([heard(), host.status().blockedFor]).toEqual([['punch press', 'punch layer'], 'menu']);
    host.input$.subscribe(({ control }) => control === 'PadWest' && block.unsubscribe());
    devices.release('KeyJ').tap('KeyJ').press('PadWest').release('PadWest');
    expect([heard(), host.status().blockedFor]).toEqual([[], undefined]);
    devices.press('PadWest');
    expect(heard()).toEqual(['punch press']);
  });

  it('stays blocked for a menu after a capture inside it', () => {
    const { devices, host, controls, slot, heard } = rig();
    host.block().subscribe();
    const captures = collect(controls.capture(slot()));
    expect(host.status().blockedFor).toBe('capture');
    devices.tap('KeyP').tap('KeyJ');
    expect([captures[0].binding, heard(), host.status().blockedFor]).toEqual(['KeyP', [], 'menu']);
  });

  it('applies a rebinding, and has it after a reload', () => {
    const first = rig();
    first.controls.rebind(first.slot(), 'KeyP');
    for (const { devices, heard } of [first, rig(first.storage)]) {
      devices.tap('KeyJ').press('KeyP');
      expect(heard()).toEqual(['punch press']);
    }
  });

  it("applies the player's toggle", () => {
    const { devices, host, controls, heard } = rig();
    controls.setOptions('punch', { toggle: true });
    controls.flush();
    devices.tap('KeyJ');
    expect([heard(), host.status().states.game.canToggle('punch')]).toEqual([
      ['punch press'],
      true,
    ]);
  });

  it('saves a slider that is still settling when it is disposed', () => {
    const { host, controls, storage } = rig();
    const complete = vi.fn();
    host.change$.subscribe({ complete });
    controls.setOptions('walk', { deadzone: 0.3 });
    host.dispose();
    expect(complete).toHaveBeenCalledOnce();
    expect(rig(storage).controls.getSnapshot().options).toEqual({ walk: { deadzone: 0.3 } });
  });

  it("does not work out the browser's defaults again when another device is used", () => {
    const [devices, next] = [new VirtualDevices(), vi.fn()];
    make({ clock: devices.clock, devices: (_, used$) => (used$.subscribe(next), devices.raw$) });
    devices.tap('KeyJ').tap('PadWest').tap('KeyJ');
    expect(next).toHaveBeenCalledOnce();
  });

  it("reserves the master's key", () => {
    const { controls, slot } = rig();
    expect(controls.conflicts(slot(), 'Escape')).toMatchObject([{ kind: 'reserved' }]);
  });

  it('has prompts that agree with activeDevice, after an unbound key too', () => {
    const { devices, host, controls } = rig();
    const active = collect(host.input$.pipe(pad.activeDevice(map, pad.ticks(60, host.clock))));
    const steps = [
      () => devices.plugIn().tap('PadWest'),
      () => devices.tap('KeyQ'),
      () => devices.tilt('PadLeftStick', 0.3, 0),
      () => devices.tilt('PadLeftStick', 0.9, 0),
      () => devices.moveMouse(2, 0),
      () => devices.unplug(),
    ];
    const seen = steps.map((step) => {
      step().waitTicks(1);
      expect(controls.getSnapshot().device).toEqual(active.at(-1));
      return active.at(-1).device;
    });
    expect(seen).toEqual(['pad0', 'keyboard', 'keyboard', 'pad0', 'pad0', 'keyboard']);
  });
});

describe('pipeHost', () => {
  const optionsOn = (devices) => ({ clock: devices.clock, devices: () => devices.raw$ });

  it('offers Toggle only to a pipe that applies it', () =>
    expect(
      pad.pipeHost(map, optionsOn(new VirtualDevices())).status().states.game.canToggle('punch'),
    ).toBe(false));

  it("follows its states' layers, and prevents the browser's defaults for the active ones", () => {
    const active = new BehaviorSubject(false);
    let used;
    const host = pad.pipeHost(map, {
      clock: new pad.GameClock(),
      states: { car: { map: { horn: 'KeyH' }, active } },
      devices: (_, used$) => (used$.subscribe((now) => (used = JSON.stringify(now))), NEVER),
    });
    expect([host.status().active, used.includes('KeyH')]).toEqual([['master', 'game'], false]);
    active.next(true);
    expect([host.status().active, used.includes('KeyH')]).toEqual([
      ['master', 'car', 'game'],
      true,
    ]);
    expect(collect(host.mapOf({ state: 'car' }))).toEqual([{ horn: ['KeyH'] }]);
    expect(() => host.mapOf({ state: 'boat' })).toThrow('There is no input state "boat"');
  });

  it('cancels what is held when it is disposed', () => {
    const devices = new VirtualDevices();
    const host = pad.pipeHost(map, optionsOn(devices));
    const heard = collect(host.raw$.pipe(pad.bind(map), pad.threshold(), mapTo(brief)));
    devices.press('KeyJ');
    host.dispose();
    expect(heard).toEqual(['punch press', 'punch layer']);
  });

  it("refuses a change of one player's map where the pipe binds only the shared one", () => {
    const host = pad.pipeHost(map, { ...optionsOn(new VirtualDevices()), players: {} });
    host.mapOf().subscribe();
    expect(() => pad.playerControls(host, { player: 1 }).reset()).toThrow('Bind mapOf({ player })');
  });

  it('replays a capture that times out while a stick is tilted', () => {
    const devices = new VirtualDevices();
    const host = pad.pipeHost(map, optionsOn(devices));
    const input = (raw$, clock) => {
      const tick$ = pad.ticks(100, clock);
      return raw$.pipe(pad.bind(map), pad.threshold(), pad.actionState(tick$));
    };
    const tape = pad.memoryTape();
    const live = collect(input(host.raw$.pipe(pad.record(tape, devices.clock)), devices.clock));
    const controls = pad.playerControls(host);
    devices.tilt('PadLeftStick', 1, 0);
    controls.capture(controls.getSnapshot().rows[0].keyboard[0], { timeout: 50 }).subscribe();
    devices.wait(100);
    const { outputs } = runReplay(tape.recording(), { input });
    expect(live.at(-1).value('walk')).toBe(1);
    expect(outputs.map(({ event }) => event)).toEqual(live);
  });

  it('gives a player the free key that they bind on a shared keyboard, live and in the replay', () => {
    const shared = pad.inputMap({ punch: ['KeyF', 'KeyK'] });
    const players = { maxPlayers: 2, keyboardSeats: [['KeyF'], ['KeyK']] };
    const maps = [1, 2].map((n) => pad.tapedValue(`map${n}`, shared));
    const input = (raw$, clock) =>
      raw$.pipe(
        pad.assignPlayers(players),
        pad.perPlayer(
          (n) => maps[n - 1].use((map$) => pipe(pad.bind(map$), pad.threshold())),
          pad.ticks(60, clock),
        ),
      );
    const devices = new VirtualDevices();
    const host = pad.pipeHost(shared, { ...optionsOn(devices), players });
    const [tape, live] = [pad.memoryTape(), []];
    const raw$ = merge(
      ...maps.map(({ send }, at) => send(host.mapOf({ player: at + 1 }))),
      host.raw$,
    );
    input(raw$.pipe(pad.record(tape, devices.clock)), devices.clock).subscribe((state) => {
      host.setSeats(state.seats);
      live.push(...state.events.map(brief));
    });
    devices.tap('KeyF').tap('KeyK').waitTicks(1);
    const controls = pad.playerControls(host, { player: 2 });
    const [slot] = controls.getSnapshot().rows[0].keyboard;
    expect(slot.binding).toBe('KeyK');
    expect(controls.conflicts(slot, 'KeyF')).toMatchObject([{ kind: 'player', player: 1 }]);
    controls.rebind(slot, 'KeyP');
    devices.tap('KeyK').press('KeyP').waitTicks(1);
    const { outputs } = runReplay(tape.recording(), { input });
    expect(live).toEqual(['2:punch press']);
    expect(outputs.flatMap(({ event }) => event.events.map(brief))).toEqual(live);
  });

  it.each([
    [() => pad.pipeHost(map), "pipeHost: clock must be the game's GameClock"],
    [() => pad.playerControls(NEVER), 'must be a controller or a pipeHost'],
  ])('throws at the call for a mistake: %#', (call, message) => expect(call).toThrow(message));
});

it("keeps a player's capture going when a block of everyone ends, and the other way round", () => {
  const devices = new VirtualDevices();
  const controller = pad.createController(map, {
    players: pad.localPlayers(),
    clock: devices.clock,
    devices: () => devices.raw$,
  });
  const heard = collect(controller.action$);
  devices.tap('KeyJ');
  const capture = controller.player(1).capture({ devices: [] }).subscribe();
  controller.block().subscribe().unsubscribe();
  devices.tap('KeyJ');
  controller.block().subscribe();
  capture.unsubscribe();
  devices.tap('KeyJ');
  expect(heard).toEqual([]);
});
