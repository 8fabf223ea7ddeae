import { BehaviorSubject, identity, merge, NEVER, type Observable, switchMap } from 'rxjs';
import { calibrate } from '../../operators/calibrate.js';
import { shareInput } from '../../operators/share-input.js';
import type { Device } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { Calibration } from '../core/hardware/calibration.js';
import type { PadLayout, PadLayoutSpec } from '../core/hardware/pad-layout.js';
import { check } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { connectedPads, type GamepadOptions, gamepads } from '../devices/gamepads.js';
import { isShared, type StoreOptions } from './settings/store.js';
import { SavedPads } from './saved-pads.js';

export interface PadSettingsOptions extends Omit<StoreOptions, 'key'> {
  /** Gets warnings of saved settings that cannot be read. Default: its controller's, or `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** The layouts and the calibration that the player has given their pads, saved by model. */
export interface PadSettings {
  readonly layouts: readonly PadLayoutSpec[];
  readonly calibration: Calibration;
  /** What the pads send before calibration, for `learnPadLayout` and `measurePads`. It starts with what is held. */
  readonly uncalibrated$: Observable<RawInput>;
  /** `gamepads`, with these settings applied. The game's own layouts come after the player's. */
  gamepads(options?: GamepadOptions): Observable<RawInput>;
  /** Applies and saves a layout for the pads of this `id`'s model, or forgets theirs. */
  setLayout(id: string, layout: PadLayoutSpec | undefined): Result<void>;
  /** Applies and saves these models' ranges. Without any, it forgets every calibration, unless a newer release saved them. */
  setCalibration(calibration?: Calibration): Result<void>;
  /** Whether the pad has no standard layout from the browser, the game or the player. */
  needsLayout(device: Device): boolean;
  /** A controller calls this with its options, to give its name to settings that have none. */
  inherit(owner: Omit<PadSettingsOptions, 'storage'>): void;
}

/**
 * Give it to a controller as `pads`, and it stores under that controller's `game`. In a pipe, give
 * it a `game` and use its `gamepads`. It follows other tabs.
 */
export function padSettings(options: PadSettingsOptions = {}): PadSettings {
  const source$ = new BehaviorSubject<Observable<RawInput>>(NEVER);
  const needsName = options.game === undefined && isShared(options.storage);
  let opened = needsName ? undefined : new SavedPads(options);
  // Used before any controller has named it, this throws.
  const saved = (): SavedPads => (opened ??= new SavedPads(options));
  let inherited: string | undefined;
  let games: readonly PadLayout[] = [];
  const layouts = (): readonly PadLayout[] => saved().layoutsBefore(games);

  return {
    get layouts(): readonly PadLayoutSpec[] {
      return saved().specs;
    },
    get calibration(): Calibration {
      return saved().calibration$.value;
    },
    uncalibrated$: source$.pipe(switchMap(identity)),
    gamepads({ layouts: own = [], ...others } = {}): Observable<RawInput> {
      const { calibration$, otherTabs$ } = saved();
      games = typeof own === 'function' ? own() : own;
      const pads$ = gamepads({ ...others, layouts }).pipe(shareInput());
      source$.next(pads$);
      return merge(otherTabs$, pads$.pipe(calibrate(calibration$)));
    },
    setLayout: (id, layout) => saved().setLayout(id, layout),
    setCalibration: (calibration) => saved().setCalibration(calibration),
    needsLayout(device): boolean {
      const pad = connectedPads(globalThis.navigator)[Number(device.slice(3))];
      return (
        !!pad &&
        pad.mapping !== 'standard' &&
        !layouts().some((layout) => layout.matches(pad.id, false))
      );
    },
    inherit({ game, adopt, onWarning }): void {
      if (!needsName) return;
      opened ??= new SavedPads({ adopt, onWarning, ...options, game });
      inherited ??= game;
      const rule = `"${inherited}", the name that its padSettings took from another controller`;
      check(game === inherited, 'createController: game', rule, game);
    },
  };
}
