import { merge, type Observable } from 'rxjs';
import type { ActionOptions } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import { type Device, isPad } from '../core/controls/controls.js';
import { promptOf } from '../core/controls/prompt.js';
import { GAME } from '../core/layers/input-states.js';
import { activeDeviceOf, type ActiveDevice } from '../core/hardware/device-in-use.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import { columnOf, type ControlColumn } from '../core/rebinding/binding-kind.js';
import { findConflicts } from '../core/rebinding/conflicts.js';
import { slotConflicts } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import { controlRows, type Slot } from '../core/rebinding/slots.js';
import { check, checkPlayer } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { keyboardLayout } from '../devices/page.js';
import { Broadcast } from '../streams/broadcast.js';
import { ControlsEditor } from './controls-editor.js';
import type {
  ControlsSnapshot,
  PlayerControls,
  PlayerControlsOptions,
  SlotCaptureOptions,
  SlotConflict,
} from './controls-types.js';
import { checkHost, type InputHost, type InputStatus } from './input-host.js';
import { canUse, isUnowned, seatConflicts, seatOf } from './seat-keys.js';
import { captureForSlot } from './slot-capture.js';

const columnOfDevice = (device: Device): ControlColumn =>
  isPad(device) ? 'pad' : device === 'touch' ? device : 'keyboard';

const likelyDevice = (): ActiveDevice => ({
  device: globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard',
});

/** On a shared keyboard, a player's map also has the keys of the others. */
const isTheirs = (
  { players }: InputStatus,
  player: number | undefined,
  binding: Binding,
): boolean =>
  seatOf(players, player)?.device !== 'keyboard' ||
  columnOf(binding) !== 'keyboard' ||
  canUse(players!, player!, binding);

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
    const seat = seatOf(players, player);
    const facts = {
      device: seat ? activeDeviceOf(seat) : (status.device ?? likelyDevice()),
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

    const labels = { keyboard, pad: facts.device.id ?? pads.at(0)?.id };
    const column = columnOfDevice(facts.device.device);
    const isShown = ({ action, index }: Slot): boolean =>
      index === map[action].length || isUsable(map[action][index]);
    // A key that belongs to no player reaches every state except 'game', so Escape can close a shared menu.
    const isShared = (action: string, binding: Binding): boolean =>
      !Object.hasOwn(states[GAME].map, action) && isUnowned(players!, binding);
    const snapshot: ControlsSnapshot = {
      ...facts,
      map,
      rows: controlRows(map, defaults).map((row) => ({
        ...row,
        keyboard: row.keyboard.filter(isShown),
      })),
      promptOf: (binding) => promptOf(binding, labels),
      prompt: (action) => {
        const bindings = maps.flatMap((each) => (Object.hasOwn(each, action) ? each[action] : []));
        const binding = bindings.find(
          (each) => columnOf(each) === column && (isUsable(each) || isShared(action, each)),
        );
        return binding && promptOf(binding, labels);
      },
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
  checkHost('playerControls: the first argument', host);
  if (player !== undefined) {
    const { players } = host.status();
    check(!!players, 'playerControls: player', 'left out without localPlayers', player);
    checkPlayer('playerControls: player', player, players!.maxPlayers);
  }
  return new WatchedControls(host, state, player) as unknown as PlayerControls<A>;
}
