/** Plugs in one standard pad, whose fields the caller changes in place. */
export function plugInPad() {
  const pad = {
    id: 'Stand-in pad',
    index: 0,
    mapping: 'standard',
    connected: true,
    timestamp: 1,
    axes: [0.001, 0.001, 0.001, 0.001],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
  };
  const pads = [pad, null, null, null];
  const { makeEvent, send } = globalThis.benchPage;
  navigator.getGamepads = () => pads;
  send(makeEvent('gamepadconnected', { gamepad: pad }));
  const unplug = () => {
    pads[0] = null;
    pad.connected = false;
    send(makeEvent('gamepaddisconnected', { gamepad: pad }));
  };
  return { pad, unplug };
}
