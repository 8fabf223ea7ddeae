import { merge, type Observable } from 'rxjs';
import type { ActionOptions } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import { GAME } from '../core/layers/input-states.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import { findConflicts } from '../core/rebinding/conflicts.js';
import { slotConflicts } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import { controlRows, type Slot } from '../core/rebinding/slots.js';
import type { Result } from '../core/support/result.js';
import { keyboardLayout } from '../devices/page.js';
import { Broadcast } from '../streams/broadcast.js';
import { checkWhose } from './check-whose.js';
import { ControlsEditor } from './controls-editor.js';
import type {
  ControlsSnapshot,
  PlayerControls,
  PlayerControlsOptions,
  SlotCaptureOptions,
  SlotConflict,
} from './controls-types.js';
import type { InputHost } from './input-host.js';
import { promptsFor, shownDevice } from './prompts.js';
import { isTheirs, seatConflicts } from './seat-keys.js';
import { captureForSlot } from './slot-capture.js';

class WatchedControls implements PlayerControls {
  private readonly editor: ControlsEditor;
  private readonly edits = new Broadcast<void>();
  private keyboard: ReadonlyMap<string, string> | undefined;
  /** The cached snapshot, and what it was made from. */
  private last:
    { readonly sources: readonly unknown[]; readonly snapshot: ControlsSnapshot } | undefined;

  constructor(
    private readonly host: InputHost,
    private readonly state: string,
    private readonly player: number | undefined,
  ) {
    this.editor = new ControlsEditor(host, state, player, () => this.edits.next());
    void keyboardLayout().then((layout) => {
      if (layout.size > 0) this.keyboard = layout;
      this.edits.next();
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    let seen = this.getSnapshot();
    const next = (): void => {
      const before = seen;
      seen = this.getSnapshot();
      if (seen !== before) listener();
    };
    const subscription = merge(this.host.change$, this.edits.stream).subscribe(next);
    return () => subscription.unsubscribe();
  };

  readonly getSnapshot = (): ControlsSnapshot => {
    const { editor, keyboard, last, player } = this;
    const status = this.host.status(player);
    const { states, pads, players, isPaused } = status;
    if (last && !Object.hasOwn(states, this.state)) return last.snapshot;
    const facts = {
      device: shownDevice(status, player),
      pads,
      players: players?.seats.map((taken) => taken.player) ?? [],
      entered: Object.keys(states).filter((name) => states[name].isEntered),
      isPaused,
      saving: editor.saving,
      options: editor.options ?? {},
    };
    const { map, defaults } = editor.state;
    const isUsable = (binding: Binding): boolean => isTheirs(status, player, binding);
    const maps = [map, ...Object.values(states).map((state) => state.map)];
    const usable = Object.values(map).flat().map(isUsable);
    const sources = [JSON.stringify([facts, usable]), keyboard, ...maps];
    if (
      sources.length === last?.sources.length &&
      sources.every((source, at) => source === last.sources[at])
    )
      return last.snapshot;

    const isShown = ({ action, index }: Slot): boolean =>
      index === map[action].length || isUsable(map[action][index]);
    const snapshot: ControlsSnapshot = {
      ...facts,
      map,
      rows: controlRows(map, defaults).map((row) => ({
        ...row,
        keyboard: row.keyboard.filter(isShown),
      })),
      ...promptsFor(status, this.state, player, keyboard),
    };
    this.last = { sources, snapshot };
    return snapshot;
  };

  capture(slot: Slot, options: SlotCaptureOptions = {}): Observable<Capture> {
    return captureForSlot(this.host, slot, options);
  }

  conflicts(slot: Slot, binding: Binding): SlotConflict[] {
    const { player, host, state } = this;
    const status = host.status(player);
    const { map } = this.editor.state;
    const shared = slotConflicts(map, slot, binding).filter(({ action, index }) =>
      isTheirs(status, player, map[action][index]),
    );
    const others = player
      ? seatConflicts(host, player, state, slot.action, binding)
      : findConflicts(status.states, state, slot.action, binding);
    return [
      ...shared.map((other) => ({ kind: 'shared' as const, action: other.action, slot: other })),
      ...(others.filter(({ kind }) => kind !== 'shared') as SlotConflict[]),
    ];
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions = {}): Result<void> {
    return this.editor.rebind(slot, binding, options);
  }

  reset(action?: string): void {
    this.editor.reset(action);
  }

  setOptions(action: string, options: ActionOptions): void {
    this.editor.setOptions(action, options);
  }

  flush(): void {
    this.editor.flush();
  }
}

/**
 * A controls screen without the screen: rows to draw, prompts, and the edits. It holds nothing open
 * until you subscribe, so it needs no disposing.
 *
 * ```ts
 * const controls = playerControls(controller);
 * controls.subscribe(() => show(controls.getSnapshot().prompt('jump')?.label));
 * ```
 */
export function playerControls<A extends string>(
  host: InputHost<A>,
  { state = GAME, player }: PlayerControlsOptions = {},
): PlayerControls<A> {
  checkWhose(host, state, player);
  return new WatchedControls(host, state, player) as unknown as PlayerControls<A>;
}
