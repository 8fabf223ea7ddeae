/**
 * Replaces the Gamepad API, since no browser can make a virtual pad. Self-contained, so that it can
 * be sent to a page. `isLive` gives the same objects at every poll, as Firefox does, and not
 * snapshots among eight slots, as Chromium does.
 */
export function installStandInPads(isLive = false) {
  const pads = isLive ? [] : Array(8).fill(null);
  const copy = (pad) =>
    pad && { ...pad, axes: [...pad.axes], buttons: pad.buttons.map((button) => ({ ...button })) };
  const standIn = {
    polls: 0,
    pads,
    plugIn(index, fields) {
      const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
      return (pads[index] = {
        index,
        id: 'Stand-in pad',
        mapping: 'standard',
        connected: true,
        axes: [0, 0, 0, 0],
        buttons,
        ...fields,
      });
    },
    unplug(index) {
      const gamepad = Object.assign(pads[index], { connected: false });
      pads[index] = null;
      window.dispatchEvent(Object.assign(new Event('gamepaddisconnected'), { gamepad }));
    },
  };
  Navigator.prototype.getGamepads = () => {
    standIn.polls++;
    return isLive ? pads : pads.map(copy);
  };
  return (window.standIn = standIn);
}
