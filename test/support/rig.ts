import { axis, createController, inputMap } from 'marblepad';
import { VirtualDevices } from 'marblepad/marbles';

export const game = inputMap({
  jump: ['Space', 'PadSouth'],
  steer: [axis('KeyA', 'KeyD'), 'PadLeftX'],
  open: 'Escape',
  look: 'MouseMove',
});
export const menu = inputMap({ accept: ['Space', 'Enter'], close: 'Escape' });
export const master = inputMap({ pause: 'PadStart', shot: 'F2' });

export const brief = ({ action, phase, cancelled, player }) =>
  `${player === undefined ? '' : `${player}:`}${action} ${cancelled ?? phase}`;

/** The actions whose presses and releases do not alternate, or that end pressed. */
export function unpaired(events) {
  const edges = new Map();
  for (const event of events) {
    const [action, phase] = [`${event.player ?? ''}${event.action}`, event.phase];
    if (phase === 'press' || phase === 'release')
      edges.set(action, (edges.get(action) ?? '') + phase[0]);
  }
  return [...edges].filter(([, line]) => !/^(pr)*$/.test(line));
}

/** A controller on virtual devices. `heard` takes the events since it was last called. */
export function rig(options?, map = game) {
  const devices = new VirtualDevices();
  const input = createController(map, {
    master,
    states: { menu: { map: menu } },
    clock: devices.clock,
    devices: () => devices.raw$,
    ...options,
  });
  const [events, states] = [[], []];
  input.action$.subscribe({
    next: (event) => events.push(brief(event)),
    error: (error) => events.push(error.message),
  });
  input.onTick((state) => states.push(state));
  return { devices, input, states, heard: () => events.splice(0) };
}
