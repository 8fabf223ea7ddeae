import type { Control, Device } from '../controls/controls.js';
import { HID_KEY_RUNS } from '../controls/key-codes.js';
import { cancelInput, planarInput, type RawInput } from '../events/events.js';
import { motionInput } from './motion.js';
import { PadLevels } from './pad-levels.js';
import { padFamilyOf } from './pad-model.js';
import type { SdlEvent } from './sdl-events.js';
import { tapWheel } from './wheel-steps.js';

/** By SDL's button number, from 1. */
const MOUSE_BUTTONS = [
  'MouseLeft',
  'MouseMiddle',
  'MouseRight',
  'MouseBack',
  'MouseForward',
] as const;
/** The standard index of each SDL controller button. */
const PAD_BUTTON_INDEXES = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const NOTCH_PIXELS = 120;

function keyOfScancode(scancode: number): Control {
  for (const [first, codes] of Object.entries(HID_KEY_RUNS)) {
    const code = codes[scancode - Number(first)] as Control | undefined;
    if (code) return code;
  }
  return 'Unidentified';
}

const isIndex = (index: number, count: number): boolean =>
  Number.isInteger(index) && index >= 0 && index < count;

interface Pad {
  /** SDL's instance id. Until the pad has sent input, it is a guess at best. */
  which: number | undefined;
  hasSentInput: boolean;
  readonly levels: PadLevels;
  readonly buttons: { value: number }[];
  readonly axes: number[];
}

/** The state machine behind `fromSdl`. Events that it does not understand are ignored. */
export class SdlTranslator {
  /** Several unknown scancodes share one control, which is down while any of them is. */
  private readonly held = new Map<Control, { device: Device; codes: Set<number> }>();
  private readonly pads: (Pad | undefined)[] = [];
  /** The instance ids of the pads that have left. SDL never uses one again. */
  private readonly removedIds = new Set<number>();
  /** What a fine wheel has turned towards its next notch. */
  private notchFraction = 0;

  constructor(private readonly out: { next(event: RawInput): void }) {}

  translate(event: SdlEvent): void {
    switch (event?.type) {
      case 'SDL_KEYDOWN':
      case 'SDL_KEYUP':
        if (!isIndex(event.scancode, Infinity)) return;
        return this.setButton('keyboard', keyOfScancode(event.scancode), event.scancode, event);
      case 'SDL_MOUSEBUTTONDOWN':
      case 'SDL_MOUSEBUTTONUP':
        if (!isIndex(event.button - 1, MOUSE_BUTTONS.length)) return;
        return this.setButton('mouse', MOUSE_BUTTONS[event.button - 1], event.button, event);
      case 'SDL_MOUSEMOTION':
        if (!Number.isFinite(event.x + event.y + event.xrel + event.yrel)) return;
        this.out.next(planarInput('mouse', 'MousePosition', event.x, event.y));
        if (event.xrel || event.yrel)
          this.out.next(motionInput('MouseMove', event.xrel, event.yrel));
        return;
      case 'SDL_MOUSEWHEEL':
        if (!Number.isFinite(event.x + event.y) || !(event.x || event.y)) return;
        this.out.next(motionInput('Wheel', event.x * NOTCH_PIXELS, -event.y * NOTCH_PIXELS));
        return this.turnWheel(-event.y);
      case 'SDL_WINDOWEVENT_FOCUS_LOST':
        return this.blur();
      case 'SDL_CONTROLLERDEVICEADDED':
        return this.addPad(event.which, event.name);
      case 'SDL_CONTROLLERDEVICEREMOVED':
        return this.unplug(event.which);
      case 'SDL_CONTROLLERBUTTONDOWN':
      case 'SDL_CONTROLLERBUTTONUP':
        if (!isIndex(event.button, 128)) return;
        return this.changePad(event.which, ({ buttons, levels }) => {
          // SDL names a Nintendo pad's buttons by their labels, and its A is on the east.
          const isMirrored = event.button < 4 && padFamilyOf(levels.id) === 'nintendo';
          const index = isMirrored
            ? event.button ^ 1
            : (PAD_BUTTON_INDEXES[event.button] ?? event.button + 2);
          buttons[index] = { value: event.type.endsWith('DOWN') ? 1 : 0 };
        });
      case 'SDL_CONTROLLERAXISMOTION':
        if (!isIndex(event.axis, 6) || !Number.isFinite(event.value)) return;
        return this.changePad(event.which, ({ buttons, axes }) => {
          const value = event.value / (event.value < 0 ? 32768 : 32767);
          if (event.axis < 4) axes[event.axis] = value;
          else buttons[event.axis + 2] = { value };
        });
    }
  }

  private setButton(device: Device, control: Control, code: number, { type }: SdlEvent): void {
    const { codes } = this.held.get(control) ?? { codes: new Set<number>() };
    const wasDown = codes.size > 0;
    if (type.endsWith('DOWN')) codes.add(code);
    else codes.delete(code);
    this.held.set(control, { device, codes });
    if (wasDown !== codes.size > 0) this.out.next({ device, control, value: wasDown ? 0 : 1 });
  }

  /** SDL counts notches itself, so no guess from the rhythm is needed. */
  private turnWheel(notches: number): void {
    const turned = notches + (notches * this.notchFraction < 0 ? 0 : this.notchFraction);
    this.notchFraction = turned % 1;
    tapWheel(this.out, Math.trunc(turned));
  }

  private blur(): void {
    const held = [...this.held];
    this.held.clear();
    for (const [control, { device, codes }] of held) {
      if (codes.size > 0) this.out.next(cancelInput({ device, control, value: 1 }, 'blur'));
    }
    // SDL stops reporting controllers to a window without the focus.
    for (const pad of this.pads) {
      pad?.buttons.splice(0);
      pad?.axes.fill(0);
      pad?.levels.cancel('blur');
    }
  }

  /** A pad is announced by its index, which is its instance id only until some pad has left. */
  private addPad(which: number, name?: string): void {
    const known = this.pads.find((pad) => pad && pad.which === which);
    if (!isIndex(which, Infinity) || (known && this.removedIds.size === 0)) return;
    this.plugIn(known || this.removedIds.has(which) ? undefined : which, name);
  }

  /** A pad takes the lowest free number, as in a browser. */
  private plugIn(which: number | undefined, name = 'SDL controller'): Pad {
    const index = [...this.pads, undefined].indexOf(undefined);
    const levels = new PadLevels(this.out, `pad${index}`, name, true);
    const pad = (this.pads[index] = {
      which,
      hasSentInput: false,
      levels,
      buttons: [],
      axes: [0, 0, 0, 0],
    });
    levels.setConnected(1);
    return pad;
  }

  /** An instance id that is new belongs to a pad that was announced and has sent no input yet. */
  private padOf(which: number): Pad | undefined {
    const pads = this.pads.filter((pad) => !!pad);
    return (
      pads.find((pad) => pad.which === which) ??
      pads.find((pad) => pad.which === undefined) ??
      pads.find((pad) => !pad.hasSentInput)
    );
  }

  private changePad(which: number, change: (pad: Pad) => void): void {
    if (!isIndex(which, Infinity)) return;
    const pad = Object.assign(this.padOf(which) ?? this.plugIn(which), {
      which,
      hasSentInput: true,
    });
    this.removedIds.delete(which);
    change(pad);
    pad.levels.update(pad);
  }

  private unplug(which: number): void {
    const pad = isIndex(which, Infinity) && this.padOf(which);
    if (!pad || (this.removedIds.has(which) && pad.which !== undefined)) return;
    this.removedIds.add(which);
    this.pads[this.pads.indexOf(pad)] = undefined;
    pad.levels.setConnected(0);
  }
}
