import { defer, filter, type Observable } from 'rxjs';
import { hostStatus } from '../controller/host-view.js';
import { Seat } from '../controller/seat.js';
import { canUse, seatConflicts, type PlayerConflict } from '../controls/seat-keys.js';
import type { Binding } from '../core/bindings/bindings.js';
import { activeDeviceOf, type ActiveDevice } from '../core/hardware/device-in-use.js';
import type { RawInput } from '../core/events/events.js';
import { seatOf, type PlayersStatus } from '../core/players/seats.js';
import type { Capture, CaptureOptions } from '../core/rebinding/binding-catcher.js';
import type { Conflict } from '../core/rebinding/conflicts.js';
import { rumble, type RumbleEffect } from '../devices/rumble.js';
import type { LocalPlayer } from './players-controller.js';

/** What `controller.player(number)` returns: a seat, and the device that has it. */
export class PlayerSeat extends Seat implements LocalPlayer {
  get device(): ActiveDevice | undefined {
    const seat = seatOf(this.players, this.number);
    return seat && activeDeviceOf(seat);
  }

  get isLost(): boolean {
    return !!seatOf(this.players, this.number)?.isLost;
  }

  private get players(): PlayersStatus {
    return this.core.session.current.group!.status;
  }

  canUse(binding: Binding): boolean {
    return canUse(this.players, this.number, binding);
  }

  conflicts(state: string, action: string, binding: Binding): (Conflict | PlayerConflict)[] {
    const host = { status: hostStatus.bind(undefined, this.core) };
    return seatConflicts(host, this.number, state, action, binding);
  }

  override capture(options: CaptureOptions = {}): Observable<Capture> {
    // On a keyboard any key will do, so that a conflict with another player can be reported.
    const isTheirs = ({ device, control }: RawInput): boolean => {
      const own = this.device?.device;
      const from = device === 'mouse' ? 'keyboard' : device;
      return !own || from === own || !!options.cancel?.includes(control);
    };
    return super.capture(options, this.input$.pipe(filter(isTheirs)));
  }

  rumble(effect: RumbleEffect): Observable<never> {
    // This checks the effect at the call.
    const none = rumble('game', effect);
    return defer(() => (this.device && !this.isLost ? rumble(this.device.device, effect) : none));
  }

  remove(): void {
    const order = { type: 'unseat' as const, player: this.number };
    this.core.command('players', () => ({ type: 'players', order }));
  }
}
