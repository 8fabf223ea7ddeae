import { PAD_BUTTONS } from '../../core/controls/pad-buttons.js';
import { STICK_AXES } from '../../core/hardware/pad-layout.js';
import type { Fields } from '../page-events.js';
import type { PageParts } from '../page-parts.js';
import type { Cell, PolledValues } from '../polled-values.js';

const AT_REST: Fields = { value: 0 };
/** A tape cannot make a pad with more buttons or axes than this. */
const MOST_CONTROLS = 256;

/** One of the browser's slots for a pad, read through the tape. */
class PadSlot {
  /** The pad as the last poll saw it, which a `gamepaddisconnected` event still needs. */
  last: Gamepad | undefined = undefined;
  /** Whether the last poll saw a button go down or up. */
  hasEdge = false;
  private readonly cells = new Map<string, Cell>();
  private hasChanged = false;

  constructor(
    private readonly values: PolledValues,
    private readonly index: number,
  ) {}

  poll(real: Gamepad | null | undefined, now: number): Gamepad | null {
    this.hasChanged = this.hasEdge = false;
    const { value, id, mapping, buttons, axes } = this.read('PadConnected', () =>
      real?.connected
        ? {
            value: 1,
            id: real.id,
            mapping: real.mapping,
            buttons: real.buttons.length,
            axes: real.axes.length,
          }
        : AT_REST,
    );
    if (!value) return null;
    const pad = {
      id: String(id),
      index: this.index,
      connected: true,
      mapping: mapping as GamepadMappingType,
      buttons: Array.from({ length: Math.min(Number(buttons), MOST_CONTROLS) }, (_, at) =>
        this.button(real, at),
      ),
      axes: Array.from({ length: Math.min(Number(axes), MOST_CONTROLS) }, (_, at) =>
        Number(
          this.read(STICK_AXES[at] ?? `PadAxis${at}`, () => ({ value: real?.axes[at] || 0 })).value,
        ),
      ),
      vibrationActuator: real?.vibrationActuator as GamepadHapticActuator,
    };
    return (this.last = {
      ...pad,
      timestamp: this.hasChanged || !this.last ? now : this.last.timestamp,
    });
  }

  private button(real: Gamepad | null | undefined, at: number): GamepadButton {
    const { value, pressed, touched } = this.read(PAD_BUTTONS[at] ?? `PadButton${at}`, () => {
      const { value = 0, pressed, touched } = real?.buttons[at] ?? {};
      return value || pressed || touched ? { value, pressed, touched } : AT_REST;
    });
    this.hasEdge ||= !!pressed !== !!this.last?.buttons[at]?.pressed;
    return { value: Number(value), pressed: !!pressed, touched: !!touched };
  }

  private read(control: string, real: () => Fields): Fields {
    let cell = this.cells.get(control);
    if (!cell) {
      this.cells.set(control, (cell = this.values.cell(control, undefined, `pad${this.index}`)));
      cell.startAt(AT_REST);
    }
    const { changes } = cell;
    const fields = cell.read(real);
    this.hasChanged ||= cell.changes !== changes;
    return fields;
  }
}

/** The page gets copies, live too, since a pad's `timestamp` has to be on the page's time. */
export function takeOverGamepads({ page, gate }: PageParts): void {
  if (!('getGamepads' in navigator)) return;
  const { values, time } = page;
  const slots: PadSlot[] = [];
  function getGamepads(): (Gamepad | null)[] {
    // Through the prototype, where a virtual pad may have been put before or after this.
    const pads = page.replay ? [] : Navigator.prototype.getGamepads.call(navigator);
    const count = Number(values.scalar('padSlots', undefined, () => pads.length));
    const polled = Array.from({ length: Math.min(count, MOST_CONTROLS) }, (_, index) =>
      (slots[index] ??= new PadSlot(values, index)).poll(pads[index], time.onPage(time.earliest)),
    );
    // A hang can follow a press, so it is stored at once.
    if (page.isLive && slots.some(({ hasEdge }) => hasEdge)) page.tape.flush();
    return polled;
  }
  Object.defineProperty(navigator, 'getGamepads', {
    value: getGamepads,
    configurable: true,
    writable: true,
  });

  gate.preparers.push((event, [, { pad }]) => {
    if (pad === undefined) return;
    const index = Number(pad);
    const gone = { id: '', index, mapping: '', buttons: [], axes: [] };
    const gamepad = getGamepads()[index] ?? { ...gone, ...slots[index]?.last, connected: false };
    Object.defineProperty(event, 'gamepad', { value: gamepad });
  });
}
