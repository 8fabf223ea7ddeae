import { BehaviorSubject, Observable } from 'rxjs';
import type { Calibration } from '../core/hardware/calibration.js';
import {
  isLayoutFor,
  type PadLayout,
  padLayout,
  type PadLayoutSpec,
} from '../core/hardware/pad-layout.js';
import type { Result } from '../core/support/result.js';
import { calibrationFormat } from './settings/calibration-file.js';
import { layoutsFormat } from './settings/layouts-file.js';
import { createStore, mayReset, type Store, type StoreOptions } from './settings/store.js';

type Options = Omit<StoreOptions, 'key'> & { readonly onWarning?: (message: string) => void };

/** The layouts and the calibration of `padSettings`, in memory and in their two stores. */
export class SavedPads {
  specs: readonly PadLayoutSpec[] = [];
  readonly calibration$ = new BehaviorSubject<Calibration>({});
  private readonly layoutsStore: Required<Store<readonly PadLayoutSpec[]>>;
  private readonly calibrationStore: Required<Store<Calibration>>;
  private readonly warn: (message: string) => void;
  private joined: { games: readonly PadLayout[]; all: readonly PadLayout[] } | undefined;

  constructor({ onWarning = console.warn, storage, game, adopt }: Options) {
    const place = { storage, game, adopt };
    this.warn = onWarning;
    this.layoutsStore = createStore('padSettings', place, layoutsFormat);
    this.calibrationStore = createStore('padSettings', place, calibrationFormat);
    this.loadCalibration();
    this.loadLayouts();
  }

  /** Follows other tabs while it is subscribed to. */
  readonly otherTabs$ = new Observable<never>((subscriber) => {
    subscriber.add(this.layoutsStore.watch(() => this.loadLayouts()));
    subscriber.add(this.calibrationStore.watch(() => this.loadCalibration()));
  });

  /** The player's layouts, and then the game's. Each poll asks, so the list is cached. */
  layoutsBefore(games: readonly PadLayout[]): readonly PadLayout[] {
    if (this.joined?.games !== games)
      this.joined = { games, all: [...this.specs.map(padLayout), ...games] };
    return this.joined.all;
  }

  setLayout(id: string, layout: PadLayoutSpec | undefined): Result<void> {
    // A bad layout throws here, before anything has changed.
    if (layout) padLayout(layout);
    const others = this.specs.filter((spec) => !isLayoutFor(spec, id));
    this.useLayouts(layout ? [layout, ...others] : others);
    return this.layoutsStore.save(this.specs);
  }

  setCalibration(calibration: Calibration | undefined): Result<void> {
    const { calibration$, calibrationStore: store } = this;
    calibration$.next(calibration ? { ...calibration$.value, ...calibration } : {});
    return store.save(calibration$.value, { overwrite: !calibration && mayReset(store) });
  }

  private useLayouts(specs: readonly PadLayoutSpec[]): void {
    this.specs = specs;
    this.joined = undefined;
  }

  private loadLayouts(): void {
    const loaded = this.layoutsStore.load();
    if (loaded._tag === 'Right') this.useLayouts(loaded.right);
    else this.warn(loaded.left.message);
  }

  private loadCalibration(): void {
    const loaded = this.calibrationStore.load();
    if (loaded._tag === 'Right') this.calibration$.next(loaded.right);
    else this.warn(loaded.left.message);
  }
}
