import { isModifier, modifierOf } from '../core/controls/control-kind.js';
import type { Control } from '../core/controls/controls.js';
import { cancelInput, type RawInput } from '../core/events/events.js';
import type { ClaimSet } from '../core/layers/claim-set.js';
import { entriesOf, table, type Memo } from '../core/support/table.js';
import { isFirefox, isMac, isWindows } from './platform.js';
import { modifierBits, MODIFIERS, type ModifierFlags } from './prevent-default.js';

export interface Key extends Memo<ClaimSet> {
  readonly code: Control;
  /** The key's bit in `modifierBits`, or 0 if it is not a modifier. */
  readonly bit: number;
  /** Events are immutable, so each key caches its press and its release. */
  readonly press: RawInput;
  readonly release: RawInput;
  isDown: boolean;
  isPrevented: boolean;
  isUnderMeta: boolean;
  /** The key went down in one of the page's controls, and has not been released. */
  isPageKey: boolean;
}

/** Values of `Key.bit`. */
const SHIFT = 1;
const META = 8;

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

export interface HeldKeys {
  keyOf(event: KeyboardEvent): Key | undefined;
  isDown(this: void, code: string): boolean;
  down(key: Key, event: KeyboardEvent): void;
  /** `canPress` is called for a key that sends no keydown, whose keyup is the press too. */
  up(key: Key, event: KeyboardEvent, canPress: (key: Key, event: KeyboardEvent) => boolean): void;
  /** Cancels the modifiers that were flagged and no longer are: their keyups were lost. */
  repairModifiers(this: void, event: ModifierFlags & Event): void;
  cancel(): void;
}

/** Tracks which keys are down, in spite of the events that browsers and systems omit or invent. */
export function heldKeys(out: { next(event: RawInput): void }, navigator: Navigator): HeldKeys {
  const keys = table<Key>();
  const onMac = isMac(navigator);
  const onWindows = isWindows(navigator);
  /** On Linux, only Firefox sends a dead key's keyup. */
  const tapsDeadKeys = !onMac && !onWindows && !isFirefox(navigator);
  const keyWithoutKeydown = onMac ? 'CapsLock' : onWindows ? 'PrintScreen' : '';
  /** The modifiers that events have said are down. */
  let flagged = 0;
  let modifiersDown = 0;
  let modifierDownAt = -Infinity;
  let lastShift: Key | undefined;
  let controlDownAt = -Infinity;
  let isAltGrDown = false;

  function keyOf(event: KeyboardEvent): Key | undefined {
    const known = keys[event.code];
    // Autofill sends key events that have no code at all.
    return known !== undefined || typeof event.code !== 'string' ? known : addKey(event);
  }

  function addKey(event: KeyboardEvent): Key | undefined {
    const given = /^(Unidentified)?$/.test(event.code) ? codeFromKey(event) : event.code;
    if (!given) return undefined;
    const code = given.replace(/^OS/, 'Meta').replace(/^Volume/, 'AudioVolume') as Control;
    const modifier = MODIFIERS.indexOf(modifierOf(code) ?? '');
    keys[given] = keys[code] ??= {
      code,
      bit: modifier < 0 ? 0 : 1 << modifier,
      press: { device: 'keyboard', control: code, value: 1 },
      release: { device: 'keyboard', control: code, value: 0 },
      isDown: false,
      isPrevented: false,
      isUnderMeta: false,
      isPageKey: false,
      note: undefined,
    };
    return keys[code];
  }

  function set(key: Key, isDown: boolean, event = isDown ? key.press : key.release): void {
    if (key.isDown === isDown) return;
    key.isDown = isDown;
    if (key.bit) modifiersDown += isDown ? 1 : -1;
    out.next(event);
  }

  function cancel(isLost: (key: Key) => boolean = (): boolean => true): void {
    isAltGrDown = false;
    for (const key of entriesOf(keys)) {
      if (key.isDown && isLost(key)) set(key, false, cancelInput(key.press, 'blur'));
    }
  }

  /** Separate from its caller, which would otherwise allocate the closure's context for every event. */
  const cancelModifiers = (bits: number): void => cancel((key) => (key.bit & bits) > 0);

  function repairModifiers(event: ModifierFlags & Event): void {
    // Each flag is a call into the browser, and with nothing to cancel none is needed.
    if (!flagged && !modifiersDown) return;
    // Firefox holds a pointermove back for a frame, so its flags can be older than a keydown.
    if (event.type === 'pointermove' && event.timeStamp <= modifierDownAt) return;
    const bits = modifierBits(event);
    const lost = flagged & ~bits;
    flagged = bits;
    if (lost) cancelModifiers(lost);
  }

  /** A modifier's own events carry unreliable flags, so they can set a flag but never clear one. */
  function checkModifiers(key: Key, event: KeyboardEvent): void {
    if (key.bit) flagged |= modifierBits(event);
    else repairModifiers(event);
  }

  /** Undoes the events that Windows invents. Returns whether this keydown is a real one. */
  function mendOnWindows(key: Key, event: KeyboardEvent): boolean {
    const { code } = key;
    if (code === 'AltRight' && event.timeStamp - controlDownAt < ALT_GR_GAP) {
      cancel((other) => other.code === 'ControlLeft');
      isAltGrDown = true;
    }
    controlDownAt = code === 'ControlLeft' ? event.timeStamp : -Infinity;
    if (code === 'ControlLeft' && isAltGrDown) return false;
    // With NumLock, Windows wraps a shifted number-pad key in a false Shift keyup and keydown.
    if (key.bit === SHIFT) lastShift = key;
    if (lastShift && isShiftedNumpad(key, event)) set(lastShift, true);
    return true;
  }

  function down(key: Key, event: KeyboardEvent): void {
    const { code } = key;
    checkModifiers(key, event);
    if (key.bit) modifierDownAt = event.timeStamp;
    if (onWindows && !mendOnWindows(key, event)) return;
    // macOS hides keyups under Command, so a new press is the only sign of one.
    key.isUnderMeta = event.metaKey;
    if (key.isUnderMeta && !event.repeat && !key.bit) set(key, false);
    // No keyup follows these.
    const isTap =
      (event.key === 'Dead' && tapsDeadKeys) ||
      (onMac && code === 'CapsLock') ||
      (onWindows && INPUT_MODES.test(event.key));
    if (isTap && event.repeat) return;
    set(key, true);
    if (isTap) set(key, false);
  }

  const up: HeldKeys['up'] = (key, event, canPress) => {
    if (key.code === keyWithoutKeydown && canPress(key, event)) set(key, true);
    checkModifiers(key, event);
    set(key, false);
    // If Shift is still down, its false keydown follows and says so.
    if (onWindows && isShiftedNumpad(key, event)) flagged |= SHIFT;
    if (!key.bit) return;
    if (key.code === 'AltRight') isAltGrDown = false;
    // Outside macOS, only a system shortcut can have swallowed a keyup.
    if (key.bit === META) cancel((other) => !other.bit && (onMac || other.isUnderMeta));
    // Windows sends one keyup for both Shifts.
    if (key.bit === SHIFT && onWindows) cancelModifiers(SHIFT);
  };

  return { keyOf, isDown: (code) => !!keys[code]?.isDown, down, up, repairModifiers, cancel };
}
