import { Subscription } from 'rxjs';
import type { InputHost, InputStatus } from '../../controls/input-host.js';
import { padStyleOf } from '../../controls/preferences.js';
import { isUnowned } from '../../controls/seat-keys.js';
import type { Control } from '../../core/controls/controls.js';
import { isButton } from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import { seatOf } from '../../core/players/seats.js';
import type { OpenMenu } from './open-menu.js';
import { keysOfPlayer } from './player-keys.js';

// prettier-ignore
const NAVIGATING: readonly Control[] = [
  'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Enter', 'NumpadEnter', 'Space',
  'PadUp', 'PadDown', 'PadLeft', 'PadRight', 'PadLeftStick',
];

type Claimed = readonly [player: number, control: Control];

/** Keeps from the game the controls that its open menus use, and the press that closed the last of them. */
export class MenuClaims {
  /** Whether anything is claimed. */
  isHolding = false;
  /** Each control, with the player from whom it is kept, or 0 for everyone. */
  private claimed: readonly Claimed[] = [];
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

  /** Unless a menu `goesBack`, the game keeps the back buttons, and can close the menu by them itself. */
  follow(menus: readonly OpenMenu[], goesBack: (menu: OpenMenu) => boolean): void {
    const status = this.host.status();
    const used = menus.flatMap((menu) => {
      const newest = menus.findLast(({ player }) => player === menu.player)!;
      return this.usedBy(menu, goesBack(newest), status);
    });
    // A state with `resume` would take the press that closed the menu as its own.
    const resumes = Object.values(status.states).some(({ resume }) => resume);
    const closing = this.claimed.filter(
      ([, control]) => resumes && control === this.pressed?.control,
    );
    this.claimed = [...used, ...closing];
    this.isHolding = this.claimed.length > 0;
    const claims = [...new Set(this.claimed.map(([player]) => player))].map((player) => {
      const controls = this.claimed.flatMap(([owner, control]) =>
        owner === player ? control : [],
      );
      return [[...new Set(controls)].sort(), player || undefined] as const;
    });

    // A player's claim ends when their seat changes hands.
    const seats = claims.map(([, player]) => seatOf(status.players, player));
    const json = JSON.stringify([claims, seats, status.isPaused, status.isPlaying]);
    if (json === this.json) return;
    this.json = json;
    // The new claim comes first, so that the game gets nothing in between. Making it may call this again.
    const [old, claim] = [this.claim, (this.claim = new Subscription())];
    for (const [controls, player] of claims)
      claim.add(this.host.claim(controls, player).subscribe());
    old.unsubscribe();
  }

  private usedBy({ player, claims }: OpenMenu, goesBack: boolean, status: InputStatus): Claimed[] {
    const { pads, players } = status;
    const ids = pads.length > 0 ? pads.map(({ id }) => id) : [undefined];
    const buttons = ids.flatMap((id): Control[] => {
      const { confirm, back } = padStyleOf(status, id);
      return goesBack ? [confirm, back, 'Escape'] : [confirm];
    });
    const keys = player ? (Object.keys(keysOfPlayer(this.host, player)) as Control[]) : [];
    // A key that no share lists goes to no player, so it has to be kept from everyone.
    const isAtKeyboard = seatOf(players, player)?.device === 'keyboard';
    return [...NAVIGATING, ...buttons, ...keys, ...(claims?.() ?? [])].map((control) => [
      isAtKeyboard && isUnowned(players, control) ? 0 : (player ?? 0),
      control,
    ]);
  }
}
