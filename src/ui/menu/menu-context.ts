import type { Subscription } from 'rxjs';
import type {
  PlayerControls,
  PlayerControlsOptions,
  SaveStatus,
} from '../../controls/controls-types.js';
import type { InputHost, StateStatus } from '../../controls/input-host.js';
import type { ActionOptions } from '../../core/bindings/action-options.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { Control } from '../../core/controls/controls.js';
import type { ControlColumn, Direction } from '../../core/rebinding/binding-kind.js';
import type { ActionNames } from '../action-names.js';
import type { OpenMenu } from '../navigation/open-menu.js';
import type { Say, Words } from '../words.js';

export interface ControlsMenuOptions<A extends string = string> extends Pick<
  PlayerControlsOptions<A>,
  'required' | 'presets'
> {
  /** The input state whose map is edited. Default: `'game'`. */
  readonly state?: string;
  /** The actions to list, in order. Default: all that the state has. */
  readonly actions?: readonly A[];
  /** What the player calls each action. Default: its name, in words. */
  readonly names?: ActionNames<A>;
  /** Which options each action offers. Default: all that suit it. */
  readonly options?: { readonly [Action in A]?: readonly (keyof ActionOptions)[] };
  /** Any of `englishWords`, translated. */
  readonly words?: Partial<Words>;
  /** With several players, whose tab is open at first. Default: whoever opened the menu. */
  readonly player?: number;
  /** How long a capture waits, in ms. Default: 8,000. */
  readonly timeout?: number;
  /** What gives a capture up. Default: Escape, and a pad's Start, or its back button if a key is wanted. */
  readonly cancel?: readonly Control[];
  /** Adds a Done button. Escape and a pad's back button call it too. */
  readonly onClose?: () => void;
}

/** Without `navigates`, the directions do not move the focus. */
export type QuestionOptions = Pick<OpenMenu, 'onPress'> & { readonly navigates?: boolean };

/** What the parts of a controls menu share. */
export interface MenuContext {
  readonly host: InputHost;
  readonly controls: PlayerControls;
  /** The input state that is being edited, as the player of the open tab has it. */
  readonly state: StateStatus;
  readonly player: number | undefined;
  /** The kind of device whose tab is open. */
  readonly column: ControlColumn;
  readonly settings: ControlsMenuOptions;
  readonly words: Words;
  readonly say: Say;
  /** An action or one direction of it, as the player knows it. */
  nameOf(
    this: void,
    place: { readonly action: string; readonly part?: Direction | number },
  ): string;
  labelOf(this: void, binding: Binding): string;
  iconsOf(this: void, binding: Binding): HTMLElement;
  /** Ends any question, and tells the player and their screen reader what has happened and whether it is saved. */
  announce(this: void, news: string, saving?: SaveStatus): void;
  /** Shows a question over the menu, in place of any other. The subscription ends with it. */
  ask(title: string, content: readonly Node[], options?: QuestionOptions): Subscription;
}
