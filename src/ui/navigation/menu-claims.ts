import { Subscription } from 'rxjs';
import type { InputHost } from '../../controls/input-host.js';
import { padStyleOf } from '../../controls/preferences.js';
import type { Control } from '../../core/controls/controls.js';
import { isButton } from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import type { OpenMenu } from './open-menu.js';

// prettier-ignore
const NAVIGATING: readonly Control[] = [
  'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Enter', 'NumpadEnter', 'Space',
  'PadUp', 'PadDown', 'PadLeft', 'PadRight', 'PadLeftStick',
];

/** Keeps from the game the controls that its open menus use, and the press that closed the last of them. */
export class MenuClaims {
  /** Whether anything is claimed. */
  isHolding = false;
  private controls: readonly Control[] = [];
  private player: number | undefined;
  private json = '';
  private claim = Subscription.EMPTY;
  /** The latest press, while it is held. */
  private pressed: RawInput | undefined;

  constructor(private readonly host: InputHost) {}

  /** Returns whether the event lets go of the latest press. */
  input(event: RawInput): boolean {
    const { device, control, value, delta } = event;
    if (value && !delta && isButton(control)) this.pressed = event;
    if (value || control !== this.pressed?.control || device !== this.pressed.device) return false;
    this.pressed = undefined;
    return true;
  }

  /** Without `goesBack`, the game keeps the back buttons, and can close the menu by them itself. */
  follow(menus: readonly OpenMenu[], goesBack: boolean): void {
    const status = this.host.status();
    const pads = status.pads.length > 0 ? status.pads.map(({ id }) => id) : [undefined];
    const buttons = pads.flatMap((id): Control[] => {
      const { confirm, back } = padStyleOf(status, id);
      return goesBack ? [confirm, back, 'Escape'] : [confirm];
    });
    const used = menus.flatMap((menu) => [...NAVIGATING, ...buttons, ...(menu.claims?.() ?? [])]);
    // A state with `resume` would take the press that closed the menu as its own.
    const resumes = Object.values(status.states).some(({ resume }) => resume);
    const closing = this.controls.filter((control) => resumes && control === this.pressed?.control);
    const players = new Set(menus.map(({ player }) => player));
    if (menus.length > 0) this.player = players.size === 1 ? [...players][0] : undefined;
    this.controls = [...new Set([...used, ...closing])].sort();
    this.isHolding = this.controls.length > 0;

    const json = JSON.stringify([this.controls, this.player, status.isPaused, status.isPlaying]);
    if (json === this.json) return;
    this.json = json;
    // The new claim comes first, so that the game gets nothing in between. Making it may call this again.
    const [old, claim] = [this.claim, (this.claim = new Subscription())];
    if (this.isHolding) claim.add(this.host.claim(this.controls, this.player).subscribe());
    old.unsubscribe();
  }
}
