import { merge, type Observable } from 'rxjs';
import type { ActionOptions } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import { findConflicts } from '../core/rebinding/conflicts.js';
import { bindingsOf } from '../core/rebinding/map-edits.js';
import { slotConflicts } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import { controlRows, type Slot } from '../core/rebinding/slots.js';
import { check, checkFields, checkOneOf } from '../core/support/check.js';
import { DataError, failure, type Result, success } from '../core/support/result.js';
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
import { EditPlanner, type PlannerOptions } from './edit-planner.js';
import type { ControlsEdit, EditPreview } from './edit-types.js';
import type { InputHost } from './input-host.js';
import { joinControls } from './joining.js';
import { keyOfPreference, padStyleOf, PREFERENCES, preferencesOf } from './preferences.js';
import type { Preferences } from './preferences.js';
import { checkedPresets } from './presets.js';
import { promptsFor, shownDevice, shownPad } from './prompts.js';
import { keyConflicts, shareOf } from './seat-keys.js';
import { captureForSlot } from './slot-capture.js';
import { repeatForOtherSeats } from './sole-devices.js';

class WatchedControls implements PlayerControls {
  private readonly editor: ControlsEditor;
  private readonly edits = new Broadcast<void>();
  private keyboard: ReadonlyMap<string, string> | undefined;
  /** The cached snapshot, and what it was made from. */
  private last:
    { readonly sources: readonly unknown[]; readonly snapshot: ControlsSnapshot } | undefined;

  constructor(
    private readonly host: InputHost,
    private readonly options: PlannerOptions,
  ) {
    this.editor = new ControlsEditor(host, options.state, options.player, () => this.edits.next());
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
    const { editor, keyboard, last } = this;
    const { player, state } = this.options;
    const status = this.host.status(player);
    const { states, pads, players, isPaused } = status;
    if (last && !Object.hasOwn(states, state)) return last.snapshot;
    const pad = shownPad(status, player);
    const facts = {
      device: shownDevice(status, player),
      pads,
      pad: { ...pad, ...padStyleOf(status, pad?.id) },
      preferences: preferencesOf(status, pad?.id),
      players: players?.seats.map((taken) => taken.player) ?? [],
      joinControls: joinControls(players),
      entered: Object.keys(states).filter((name) => states[name].isEntered),
      isPaused,
      saving: editor.saving,
      unreadable: editor.unreadable,
      options: editor.options ?? {},
    };
    const { map, defaults } = editor.state;
    const maps = [map, ...Object.values(states).map((each) => each.map)];
    const sources = [JSON.stringify([facts, shareOf(players, player)]), keyboard, ...maps];
    if (
      sources.length === last?.sources.length &&
      sources.every((source, at) => source === last.sources[at])
    )
      return last.snapshot;

    const { planner } = this;
    const offered = (slot: Slot): Slot[] => {
      if (!slot.binding) return planner.canEdit(slot.column) ? [slot] : [];
      return [planner.isFixed(slot.binding) ? { ...slot, want: undefined } : slot];
    };
    const snapshot: ControlsSnapshot = {
      ...facts,
      map,
      rows: controlRows(map, defaults).map((row) => ({
        ...row,
        keyboard: row.keyboard.flatMap(offered),
      })),
      presets: planner.presets(),
      ...promptsFor(status, state, player, keyboard),
    };
    this.last = { sources, snapshot };
    return snapshot;
  };

  capture(slot: Slot, options: SlotCaptureOptions = {}): Observable<Capture> {
    return captureForSlot(this.host, this.options.player, slot, options);
  }

  conflicts(slot: Slot, binding: Binding): SlotConflict[] {
    const { host } = this;
    const { player, state } = this.options;
    const shared = slotConflicts(this.editor.state.map, slot, binding);
    const others = findConflicts(host.status(player).states, state, slot.action, binding);
    return [
      ...shared.map((other) => ({ kind: 'shared' as const, action: other.action, slot: other })),
      ...(others.filter(({ kind }) => kind !== 'shared') as SlotConflict[]),
      ...(player ? keyConflicts(host, player, binding) : []),
    ];
  }

  preview(edit: ControlsEdit): EditPreview {
    const { effects, refusal } = this.planner.plan(edit);
    return { effects, refusal };
  }

  edit(edit: ControlsEdit): Result<void> {
    const { map, refusal } = this.planner.plan(edit);
    if (refusal) return failure(new DataError('invalid', refusal.message));
    const { state, player } = this.options;
    const before = this.editor.state.map;
    if (edit.type === 'reset' && !edit.column) this.editor.reset(map, edit.action);
    else this.editor.apply({ map });
    const unsaved = player && repeatForOtherSeats(this.host, state, player, before, map);
    if (unsaved) this.editor.noteSaved(unsaved);
    return success(undefined);
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions = {}): Result<void> {
    return this.edit({ type: 'rebind', slot, binding, ...options });
  }

  reset(action?: string): Result<void> {
    return this.edit({ type: 'reset', action });
  }

  setOptions(action: string, options: ActionOptions): void {
    this.editor.setOptions(action, options);
  }

  setPreferences(given: Preferences): void {
    checkFields('setPreferences', given, Object.keys(PREFERENCES));
    const pad = this.getSnapshot().pad.id;
    const changes = Object.entries(given).flatMap(([name, value]: [string, string | undefined]) => {
      checkOneOf(`setPreferences: ${name}`, value, PREFERENCES[name as keyof Preferences]);
      const own = [keyOfPreference(name, pad), value] as const;
      // To be automatic, it must not fall back on the choice for every pad.
      return value ? [own] : [own, [name, undefined] as const];
    });
    const { update } = this.host.status().states[MASTER];
    this.editor.noteSaved(update({ preferences: Object.fromEntries(changes) }));
  }

  replaceUnreadable(): void {
    this.editor.replaceUnreadable();
  }

  flush(): void {
    this.editor.flush();
  }

  private get planner(): EditPlanner {
    return new EditPlanner(this.host, this.editor.state, this.options);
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
  options: PlayerControlsOptions<NoInfer<A>> = {},
): PlayerControls<A> {
  const { state = GAME, player, required = [], presets = {} } = options;
  checkWhose(host, state, player);
  const { map } = host.status(player).states[state];
  check(Array.isArray(required), 'playerControls: required', 'a list of actions', required);
  for (const action of required) bindingsOf<string>(map, action);
  const checked = { state, player, required, presets: checkedPresets(presets, map) };
  return new WatchedControls(host, checked) as unknown as PlayerControls<A>;
}
