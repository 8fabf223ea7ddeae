import type { Binding } from '../core/bindings/bindings.js';
import type { ControlColumn, Direction } from '../core/rebinding/binding-kind.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import type { Slot } from '../core/rebinding/slots.js';

/** A change that a player can make to their bindings. */
export type ControlsEdit<A extends string = string> =
  /** Without a `binding` it clears the slot. */
  | ({
      readonly type: 'rebind';
      readonly slot: Slot<A>;
      readonly binding?: Binding;
    } & RebindOptions)
  /** Of one action or all, on one kind of device or all. `'replace'` takes the defaults back from other actions. */
  | {
      readonly type: 'reset';
      readonly action?: A;
      readonly column?: ControlColumn;
      readonly conflict?: 'allow' | 'replace';
    }
  | { readonly type: 'preset'; readonly name: string; readonly column: ControlColumn };

/** An action, or one direction of it, on one kind of device. */
export interface RowPlace {
  readonly action: string;
  readonly part?: Direction;
  readonly column: ControlColumn;
}

/** What an edit does besides what was asked for. Tell the player of each. */
export type EditEffect =
  /** Another row loses a control, and in a swap gains one. */
  | (RowPlace & { readonly kind: 'taken'; readonly lost: Binding; readonly gained?: Binding })
  /** A row has no control left. */
  | (RowPlace & { readonly kind: 'unbound' })
  /** One control now triggers all these rows. */
  | { readonly kind: 'shared'; readonly binding: Binding; readonly rows: readonly RowPlace[] }
  /** A higher state takes the control while it is entered. */
  | { readonly kind: 'hidden'; readonly binding: Binding; readonly action?: string }
  /** This state takes the control from an action of a lower one. */
  | { readonly kind: 'hides'; readonly binding: Binding; readonly action: string }
  /** Two keys that are now bound make a shortcut of the browser, which no page can prevent. */
  | { readonly kind: 'shortcut'; readonly binding: Binding }
  /** The action keeps its keys, since another player has one that it was to get. */
  | {
      readonly kind: 'kept';
      readonly action: string;
      readonly binding: Binding;
      readonly player?: number;
    };

/** Why an edit cannot be made. */
export type EditRefusal = { readonly message: string } & (
  | (RowPlace & { readonly kind: 'required' })
  | { readonly kind: 'reserved'; readonly binding: Binding; readonly action?: string }
  | { readonly kind: 'player'; readonly binding: Binding; readonly player?: number }
  | { readonly kind: 'shortcut'; readonly binding: Binding }
  /** The control is of the wrong kind for the slot, or for the one that it would be swapped into. */
  | { readonly kind: 'unsuited' }
);

export interface EditPreview {
  readonly effects: readonly EditEffect[];
  readonly refusal: EditRefusal | undefined;
}
