import { isModifier, modifierOf } from '../core/controls/control-kind.js';
import type { Control } from '../core/controls/controls.js';
import { cancelInput, type RawInput } from '../core/events/events.js';
import { entriesOf, table } from '../core/support/table.js';
import { isFirefox, isMac, isWindows } from './platform.js';
import { modifierBits, MODIFIERS, type ModifierFlags } from './prevent-default.js';

export interface Key {
  readonly code: Control;
  /** Its bit in `modifierBits`, or 0 if it is no modifier. */
  readonly bit: number;
  /** Events are immutable, so each key makes its two only once. */
  readonly press: RawInput;
  readonly release: RawInput;
  isDown: boolean;
  isPrevented: boolean;
  isUnderMeta: boolean;
  /** It went down in one of the page's controls, and has not come up. */
  isKept: boolean;
}

/** Keys whose `key` is their code on every layout. */
const NAMED =
  /^(Arrow\w+|Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|Page(Up|Down)|F\d+|(Non)?Convert)$/;
/** A Japanese keyboard's mode keys. Windows sends their keyup only at the next press, if at all. */
const INPUT_MODES = /^(Zenkaku|Hankaku|Alphanumeric|Hiragana|Katakana|Romaji)/;

/** Some input methods and Android send no code. */
function codeFromKey({ key, location }: KeyboardEvent): string | undefined {
  if (key === ' ') return 'Space';
  // With Microsoft's Japanese input method, the right Shift has no location either.
  if (isModifier(key)) return key + (location === 1 ? 'Left' : 'Right');
  if (location === 3) return /^(\d|Enter)$/.test(key) ? `Numpad${key}` : undefined;
  return NAMED.test(key) ? key : undefined;
}

const isShiftedNumpad = ({ code }: Key, event: KeyboardEvent): boolean =>
  /^Numpad(\d|Decimal)/.test(code) && /^[A-Z]/.test(event.key) && event.getModifierState('NumLock');

/** Windows sends a false ControlLeft within this many ms before AltGr. */
const ALT_GR_GAP = 50;

/** Which keys are down, in spite of the events that browsers and systems leave out or make up. */
export class HeldKeys {
  private readonly keys = table<Key>();
  private readonly isMac: boolean;
  private readonly isWindows: boolean;
  /** On Linux, only Firefox sends a dead key's keyup. */
  private readonly tapsDeadKeys: boolean;
  /** The modifiers that events have said are down. */
  private flagged = 0;
  private modifiersDown = 0;
  private modifierDownAt = -Infinity;
  private lastShift: Key | undefined;
  private controlDownAt = -Infinity;
  private isAltGrDown = false;

  constructor(
    private readonly out: { next(event: RawInput): void },
    navigator: Navigator,
  ) {
    this.isMac = isMac(navigator);
    this.isWindows = isWindows(navigator);
    this.tapsDeadKeys = !this.isMac && !this.isWindows && !isFirefox(navigator);
  }

  isDown(code: string): boolean {
    return !!this.keys[code]?.isDown;
  }

  keyOf(event: KeyboardEvent): Key | undefined {
    let key = this.keys[event.code];
    // Autofill sends key events that have no code at all.
    if (key || typeof event.code !== 'string') return key;
    const given = /^(Unidentified)?$/.test(event.code) ? codeFromKey(event) : event.code;
    if (!given) return undefined;
    const code = given.replace(/^OS/, 'Meta').replace(/^Volume/, 'AudioVolume') as Control;
    key = this.keys[code] ?? {
      code,
      bit: (1 << (MODIFIERS.indexOf(modifierOf(code) ?? '') + 1)) >> 1,
      press: { device: 'keyboard', control: code, value: 1 },
      release: { device: 'keyboard', control: code, value: 0 },
      isDown: false,
      isPrevented: false,
      isUnderMeta: false,
      isKept: false,
    };
    return (this.keys[given] = this.keys[code] = key);
  }

  down(key: Key, event: KeyboardEvent): void {
    this.checkModifiers(key, event);
    if (key.bit) this.modifierDownAt = event.timeStamp;
    if (this.isWindows && this.isFalseControl(key, event)) return;
    if (this.isWindows) this.restoreShift(key, event);
    // macOS hides keyups under Command, so a new press is the only sign of one.
    if ((key.isUnderMeta = event.metaKey) && !event.repeat && !key.bit) this.set(key, false);
    // No keyup follows these.
    const isTap =
      (event.key === 'Dead' && this.tapsDeadKeys) ||
      (this.isMac && key.code === 'CapsLock') ||
      (this.isWindows && INPUT_MODES.test(event.key));
    if (isTap && event.repeat) return;
    this.set(key, true);
    if (isTap) this.set(key, false);
  }

  pressesAtKeyup({ code }: Key): boolean {
    return this.isMac ? code === 'CapsLock' : this.isWindows && code === 'PrintScreen';
  }

  press(key: Key): void {
    this.set(key, true);
  }

  up(key: Key, event: KeyboardEvent): void {
    const { code } = key;
    this.checkModifiers(key, event);
    this.set(key, false);
    // If Shift is still down, its false keydown follows and says so.
    if (this.isWindows && isShiftedNumpad(key, event)) this.flagged |= 1;
    if (!key.bit) return;
    if (code === 'AltRight') this.isAltGrDown = false;
    // Elsewhere than on macOS, only a shortcut of the system's can have taken a keyup.
    if (key.bit === 8) this.cancel((other) => !other.bit && (this.isMac || other.isUnderMeta));
    // Windows sends one keyup for both Shifts.
    if (key.bit === 1 && this.isWindows) this.cancel((other) => other.bit === 1);
  }

  /** Ends the modifiers that were flagged and no longer are: their keyups were lost. */
  repairModifiers(event: ModifierFlags & Event): void {
    // Each flag is a call into the browser, and with nothing to end none is needed.
    if (!this.flagged && !this.modifiersDown) return;
    // Firefox holds a pointermove back for a frame, so its flags can be older than a keydown.
    if (event.type === 'pointermove' && event.timeStamp <= this.modifierDownAt) return;
    const bits = modifierBits(event);
    const lost = this.flagged & ~bits;
    this.flagged = bits;
    if (lost) this.cancelModifiers(lost);
  }

  cancel(isLost: (key: Key) => boolean = (): boolean => true): void {
    this.isAltGrDown = false;
    for (const key of entriesOf(this.keys)) {
      if (!key.isDown || !isLost(key)) continue;
      this.set(key, false, cancelInput(key.press, 'blur'));
    }
  }

  /** Apart from its caller, which would otherwise allocate the closure's context for every event. */
  private cancelModifiers(bits: number): void {
    this.cancel((key) => (key.bit & bits) > 0);
  }

  /** A modifier's own events carry unreliable flags, so they can add but never take away. */
  private checkModifiers(key: Key, event: KeyboardEvent): void {
    if (key.bit) this.flagged |= modifierBits(event);
    else this.repairModifiers(event);
  }

  private isFalseControl({ code }: Key, { timeStamp }: KeyboardEvent): boolean {
    if (code === 'AltRight' && timeStamp - this.controlDownAt < ALT_GR_GAP) {
      this.cancel((key) => key.code === 'ControlLeft');
      this.isAltGrDown = true;
    }
    this.controlDownAt = code === 'ControlLeft' ? timeStamp : -Infinity;
    return code === 'ControlLeft' && this.isAltGrDown;
  }

  /** With NumLock, Windows wraps a shifted number-pad key in a false Shift keyup and keydown. */
  private restoreShift(key: Key, event: KeyboardEvent): void {
    if (key.bit === 1) this.lastShift = key;
    if (this.lastShift && isShiftedNumpad(key, event)) this.set(this.lastShift, true);
  }

  private set(key: Key, isDown: boolean, event = isDown ? key.press : key.release): void {
    if (key.isDown === isDown) return;
    key.isDown = isDown;
    if (key.bit) this.modifiersDown += isDown ? 1 : -1;
    this.out.next(event);
  }
}
