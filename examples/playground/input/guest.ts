import { assignPlayers, bind, ofPlayer } from 'marblepad';
import type { ActionOf, ActionValue, Device, RawInput } from 'marblepad';
import { Subject, tap, type Observable } from 'rxjs';
import { showMessage } from '../page.js';
import { GUEST_JOINS, GUEST_KEYS, guestMap } from './maps.js';

/** The second player. Every device is the first player's until a guest joins with it. */
export class Guest {
  device: Device | undefined;
  private readonly leave$ = new Subject<number>();

  /** The guest's pad gives up its left stick and its south button, and keeps the menu's buttons. */
  owns({ device, control, value }: RawInput): boolean {
    const isShared = !['PadLeftStick', 'PadSouth'].includes(control);
    // A return to rest still passes, or what was held at joining would stay held.
    return device === this.device && !isShared && value !== 0;
  }

  leave(): void {
    this.leave$.next(1);
  }

  actionsOf(raw$: Observable<RawInput>): Observable<ActionValue<ActionOf<typeof guestMap>>> {
    return raw$.pipe(
      assignPlayers({
        maxPlayers: 1,
        join: GUEST_JOINS,
        keyboardSeats: [GUEST_KEYS],
        leave: this.leave$,
      }),
      tap((event) => {
        if (event.type === 'input') return;
        const isSeated = event.type === 'joined' || event.type === 'reclaimed';
        this.device = isSeated ? event.device : undefined;
        const news = { joined: 'joined', reclaimed: 'is back', lost: 'lost the pad', left: 'left' };
        showMessage(`Player 2 ${news[event.type]}.`);
      }),
      ofPlayer(1),
      bind(guestMap),
    );
  }
}
