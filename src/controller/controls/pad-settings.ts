import { BehaviorSubject, identity, merge, NEVER, Observable, switchMap } from 'rxjs';
import { calibrate } from '../../../operators/calibrate.js';
import { shareInput } from '../../../operators/share-input.js';
import type { Device } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import type { Calibration } from '../../core/hardware/calibration.js';
import {
  isLayoutFor,
  type PadLayout,
  padLayout,
  type PadLayoutSpec,
} from '../../core/hardware/pad-layout.js';
import type { Result } from '../../core/support/result.js';
import { connectedPads, type GamepadOptions, gamepads } from '../../devices/gamepads.js';
import { calibrationStore } from '../../settings/calibration-file.js';
import { layoutsStore } from '../../settings/layouts-file.js';
import type { Store, StoreOptions } from '../../settings/store.js';

export interface PadSettingsOptions extends Omit<StoreOptions, 'key'> {
  /** Hears of saved settings that cannot be read. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** The layouts and the calibration that the player has given their pads, saved by model. */
export interface PadSettings {
  readonly layouts: readonly PadLayoutSpec[];
  readonly calibration: Calibration;
  /** What the pads send before calibration, for `learnPadLayout` and `measurePads`. It first tells what is held. */
  readonly uncalibrated$: Observable<RawInput>;
  /** `gamepads`, with these settings applied. The game's own layouts come after the player's. */
  gamepads(options?: GamepadOptions): Observable<RawInput>;
  /** Applies and saves a layout for the pads of this `id`'s model, or forgets theirs. */
  setLayout(id: string, layout: PadLayoutSpec | undefined): Result<void>;
  /** Applies and saves these models' ranges. Without any, it forgets every calibration. */
  setCalibration(calibration?: Calibration): Result<void>;
  /** Whether the pad has no standard layout from the browser, the game or the player. */
  needsLayout(device: Device): boolean;
}

/** Give it to a controller as `pads`, or use its `gamepads` in a pipe. It follows other tabs. */
export function padSettings({
  onWarning = console.warn,
  ...place
}: PadSettingsOptions = {}): PadSettings {
  const stores = { layouts: layoutsStore(place), calibration: calibrationStore(place) };
  const loadOr = <T>(store: Store<T>, fallback: T): T => {
    const loaded = store.load();
    if (loaded._tag === 'Left') onWarning(loaded.left.message);
    return loaded._tag === 'Right' ? loaded.right : fallback;
  };
  const calibration$ = new BehaviorSubject(loadOr(stores.calibration, {}));
  const source$ = new BehaviorSubject<Observable<RawInput>>(NEVER);
  let specs: readonly PadLayoutSpec[] = [];
  let games: readonly PadLayout[] = [];
  let layouts: readonly PadLayout[] = [];
  const useLayouts = (next: readonly PadLayoutSpec[]): void => {
    layouts = [...next.map(padLayout), ...games];
    specs = next;
  };
  useLayouts(loadOr(stores.layouts, []));

  const otherTabs$ = new Observable<never>((subscriber) => {
    subscriber.add(stores.layouts.watch?.(() => useLayouts(loadOr(stores.layouts, specs))));
    subscriber.add(
      stores.calibration.watch?.(() =>
        calibration$.next(loadOr(stores.calibration, calibration$.value)),
      ),
    );
  });

  return {
    get layouts(): readonly PadLayoutSpec[] {
      return specs;
    },
    get calibration(): Calibration {
      return calibration$.value;
    },
    uncalibrated$: source$.pipe(switchMap(identity)),
    gamepads({ layouts: own = [], ...options } = {}): Observable<RawInput> {
      games = typeof own === 'function' ? own() : own;
      useLayouts(specs);
      const pads$ = gamepads({ ...options, layouts: () => layouts }).pipe(shareInput());
      source$.next(pads$);
      return merge(pads$.pipe(calibrate(calibration$)), otherTabs$);
    },
    setLayout(id, layout): Result<void> {
      const others = specs.filter((spec) => !isLayoutFor(spec, id));
      useLayouts(layout ? [layout, ...others] : others);
      return stores.layouts.save(specs);
    },
    setCalibration(calibration): Result<void> {
      calibration$.next(calibration ? { ...calibration$.value, ...calibration } : {});
      return stores.calibration.save(calibration$.value, { overwrite: !calibration });
    },
    needsLayout(device): boolean {
      const pad = connectedPads(globalThis.navigator)[Number(device.slice(3))];
      return (
        !!pad &&
        pad.mapping !== 'standard' &&
        !layouts.some((layout) => layout.matches(pad.id, false))
      );
    },
  };
}
