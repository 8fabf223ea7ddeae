import {
  type Binding,
  type BindingPart,
  isChord,
  partsOf,
  type VectorBinding,
} from '../bindings/bindings.js';
import { type PadFamily, padFamilyOf } from '../hardware/pad-model.js';
import { PAD_BUTTONS, type PadButton } from './pad-buttons.js';

export interface DisplayNameOptions {
  /** What each key types, from `keyboardLayout()`. Default: the US layout. */
  readonly keyboard?: ReadonlyMap<string, string>;
  /** The `id` of a `PadConnected` event, which picks the pad's labels. Default: Xbox labels. */
  readonly pad?: string;
  /** Overrides the family that `pad` has. */
  readonly family?: PadFamily;
}

/** The first twelve standard buttons and the home button, as each maker prints them. */
const PAD_LABELS = {
  xbox: 'A,B,X,Y,LB,RB,LT,RT,View,Menu,LS,RS,Xbox',
  playstation: 'Cross,Circle,Square,Triangle,L1,R1,L2,R2,*,L3,R3,PS',
  nintendo: 'B,A,Y,X,L,R,ZL,ZR,Minus,Plus,Left Stick Click,Right Stick Click,Home',
};

// prettier-ignore
const LABELS: Partial<Record<string, string>> = {
  Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']', Backslash: '\\', Semicolon: ';',
  Quote: "'", Backquote: '`', Comma: ',', Period: '.', Slash: '/', Escape: 'Esc',
  ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→',
  MouseLeft: 'Left Click', MouseRight: 'Right Click', MouseMiddle: 'Middle Click', MouseMove: 'Mouse',
  PadUp: 'D-pad Up', PadDown: 'D-pad Down', PadLeft: 'D-pad Left', PadRight: 'D-pad Right',
};

/** Sony has renamed Select and Start twice. */
function sonyLabels(pad = ''): string {
  if (/dualsense|ps5|54c.*(ce6|df2)/i.test(pad)) return 'Create,Options';
  return /(shock|station\S*|ps) ?3|54c.*268/i.test(pad) ? 'Select,Start' : 'Share,Options';
}

function controlName(
  control: string,
  { keyboard, pad, family = padFamilyOf(pad) }: DisplayNameOptions,
): string {
  const typed = keyboard?.get(control)?.trim();
  // Some letters have no capital of one letter: ß would become SS.
  if (typed) return typed.toUpperCase().length === typed.length ? typed.toUpperCase() : typed;
  if (Object.hasOwn(LABELS, control)) return LABELS[control] ?? control;
  const button = PAD_BUTTONS.indexOf(control as PadButton);
  const labels = PAD_LABELS[family === 'generic' ? 'xbox' : family];
  if (button >= 0) return labels.replace('*', sonyLabels(pad)).split(',')[Math.min(button, 12)];
  return control
    .replace(/^Pad(Left|Right)([XY])$/, '$1Stick$2')
    .replace(/^(Key|Digit|Pad)(?=[A-Z\d])/, '')
    .replace(/^(Control|Shift|Alt|Meta)(Left|Right)$/, '$2$1')
    .replace('Control', 'Ctrl')
    .replace(/[a-z](?=[A-Z\d])|\d(?=[A-Z])/g, '$& ');
}

function partName(part: BindingPart, options: DisplayNameOptions): string {
  if (typeof part === 'string') return controlName(part, options);
  const name = controlName(part.control, options);
  const side = part.side === 'negative' ? 0 : 1;
  if (name.endsWith('Stick X')) return name.slice(0, -1) + ['Left', 'Right'][side];
  if (name.endsWith('Stick Y')) return name.slice(0, -1) + ['Up', 'Down'][side];
  return `${name} ${'−+'[side]}`;
}

/** A binding's parts as players read them: up, left, down, right. */
export function partsInReadingOrder(binding: Binding): readonly BindingPart[] {
  const parts = partsOf(binding);
  return (binding as VectorBinding).type === 'vector'
    ? [2, 0, 3, 1].map((index) => parts[index])
    : parts;
}

/** What to show a player for a control or a binding: `W / A / S / D`, `Ctrl + S`, `Cross`. */
export function displayName(binding: Binding, options: DisplayNameOptions = {}): string {
  const names = partsInReadingOrder(binding).map((part) => partName(part, options));
  return names.join(isChord(binding) ? ' + ' : ' / ');
}
