import { Subscription, type SchedulerLike } from 'rxjs';
import type { PressPointsOf } from '../../core/bindings/press-points.js';
import type { ActionEvent, CancelReason, RawInput } from '../../core/events/events.js';
import type { Snapshot } from '../../core/frames/action-state.js';
import { FrameBuilder } from '../../core/frames/frame-builder.js';
import { eventsBetween, levelsOf, type Levels } from '../../core/frames/levels.js';
import { Router } from '../../core/layers/router.js';
import { check } from '../../core/support/check.js';
import type { Stage } from '../../streams/stage.js';
import { COMMAND, type Command } from '../../tape/commands.js';
import { ticks } from '../../time/ticks.js';
import type { ActionHandlers } from '../live/handlers.js';
import { GAME, MASTER, type InputState } from './options.js';
import { StateLayer, type LayerHost, type Outlet } from './state-layer.js';

export interface EngineSetup {
  readonly stage: Pick<Stage<unknown>, 'follow' | 'run' | 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
  readonly fps: number | 'variable';
  readonly pointsOf: PressPointsOf;
  /** The states as the game's code defines them. Their `through` cannot be on a tape. */
  readonly states: ReadonlyMap<string, InputState>;
}

export interface EngineListener {
  handlersOf?(action: string): ActionHandlers;
  action?(event: ActionEvent, outlet: Outlet): void;
  tick(state: Snapshot<string>): void;
}

/** One run of a controller's pipeline. What it emits depends on its input and on time alone. */
export class Engine implements LayerHost {
  readonly layers = new Map<string, StateLayer>();
  readonly builder = new FrameBuilder<string>();
  readonly startedAt: number;
  readonly stage: EngineSetup['stage'];
  readonly scheduler: SchedulerLike;
  readonly pointsOf: PressPointsOf;
  /** How many ticks the game has had. Paused ones do not count. */
  tickCount = 0;
  isBlocked = false;
  private isPriming = false;
  private isMasterAlone = false;
  /** While paused: the events that the game had not seen, and where they will leave it. */
  private pause: { readonly events: readonly ActionEvent[]; readonly levels: Levels } | undefined;
  readonly router = new Router([]);
  readonly connections = new Map<string, RawInput>();
  private readonly subscription = new Subscription();

  constructor(
    readonly setup: EngineSetup,
    private readonly listener: EngineListener,
  ) {
    ({ stage: this.stage, scheduler: this.scheduler, pointsOf: this.pointsOf } = setup);
    this.startedAt = this.scheduler.now();
    for (const [name, state] of setup.states) this.define(name, state);
    this.route();
    if (setup.fps === 'variable') return;
    const tick = (): void => this.tick();
    this.subscription.add(this.stage.follow(ticks(setup.fps, this.scheduler), tick));
  }

  get isPaused(): boolean {
    return !!this.pause;
  }

  /** Whether a tick is coming that has input to show: the last press is often the one that matters. */
  get awaitsTick(): boolean {
    return this.builder.hasUnseenInput && !this.isPaused && this.setup.fps !== 'variable';
  }

  input(event: RawInput): void {
    if (event.control === COMMAND) return this.obey(JSON.parse(event.id ?? '[]') as Command);
    if (event.control === 'PadConnected') {
      if (event.value) this.connections.set(event.device, event);
      else this.connections.delete(event.device);
      for (const layer of this.layers.values()) layer.next(event);
    } else {
      this.router.input(event);
    }
  }

  outletOf(action: string, state: string): Outlet {
    return {
      state,
      track: this.builder.trackOf(action),
      handlers: this.listener.handlersOf?.(action),
    };
  }

  deliver(event: ActionEvent, outlet: Outlet): void {
    this.builder.add(event, outlet.track);
    if (!this.isPriming) this.listener.action?.(event, outlet);
  }

  /** What is connected and held. */
  held(): RawInput[] {
    return [...this.connections.values(), ...this.router.held().map(({ last }) => last)];
  }

  /** The events that the game has yet to see. */
  unseen(): readonly ActionEvent[] {
    const { pause } = this;
    if (!pause) return [...this.builder.events];
    // Toggles and positions can change during a pause.
    return [...pause.events, ...eventsBetween(pause.levels, this.levels(), 'layer')];
  }

  levels(): Levels {
    return levelsOf(this.builder.state, this.builder.events);
  }

  /** The entered state whose map has the action. Derived actions count as the game's. */
  stateOf(action: string): string {
    const hasIt = ({ isEntered, definition }: StateLayer): boolean =>
      isEntered && Object.hasOwn(definition.map, action);
    return [...this.layers.values()].find(hasIt)?.name ?? GAME;
  }

  /** Keeps input from every state but the master, as during a playback, or gives it back. */
  setMasterAlone(isAlone: boolean): void {
    this.isMasterAlone = isAlone;
    this.route('playback');
  }

  /** Forgets the edges so far, and has the game's next tick show these, which end at `levels()`. */
  showNext(events: readonly ActionEvent[], isPaused = this.isPaused): void {
    this.builder.tick();
    this.pause = isPaused ? { events, levels: this.levels() } : undefined;
    if (!isPaused) for (const event of events) this.builder.add(event);
  }

  dispose(): void {
    this.subscription.unsubscribe();
  }

  private obey(command: Command): void {
    switch (command[0]) {
      case 'tick':
        return this.tick();
      case 'define':
        this.define(command[1], command[2]);
        break;
      case 'enter':
      case 'leave':
      case 'remove': {
        const layer = this.layers.get(command[1]);
        if (layer && layer.isEntered !== (command[0] === 'enter')) {
          layer.isEntered = !layer.isEntered;
          layer.changedAt = ++this.router.count;
          this.route();
        }
        if (command[0] === 'remove') layer?.restart();
        return;
      }
      case 'prime': {
        const { fps } = this.setup;
        check((command[1] ?? fps) === fps, 'To replay this tape, fps', `${command[1]}`, fps);
        this.isPriming = true;
        break;
      }
      case 'begin':
        this.isPriming = false;
        this.showNext(command[1], command[2]);
        break;
      case 'pause':
      case 'resume':
        if (this.isPaused === (command[0] === 'pause')) return;
        this.router.activate([]);
        this.showNext(this.unseen(), !this.isPaused);
        break;
      case 'reset':
        this.router.activate([]);
        for (const layer of this.layers.values()) layer.restart();
        for (const { last } of this.router.held()) {
          if (last.device === 'game')
            this.router.input({ device: 'game', control: last.control, value: 0 });
        }
        break;
      case 'block':
      case 'unblock':
        this.isBlocked = command[0] === 'block';
        break;
      default:
        throw new Error(
          `${JSON.stringify(command)} is not a command of this release of marblepad.`,
        );
    }
    this.route();
  }

  private define(name: string, given: InputState): void {
    const definition = { ...given, through: this.setup.states.get(name)?.through };
    const existing = this.layers.get(name);
    if (existing) return existing.define(definition);
    const layer = new StateLayer(name, definition, this);
    layer.isEntered = name === GAME || name === MASTER;
    this.layers.set(name, layer);
    this.subscription.add(() => layer.dispose());
  }

  private route(reason?: CancelReason): void {
    const isActive = ({ name, isEntered }: StateLayer): boolean =>
      isEntered && !this.isBlocked && (!this.isMasterAlone || name === MASTER);
    const newestFirst = [...this.layers.values()]
      .filter(isActive)
      .sort((a, b) => b.changedAt - a.changedAt);
    this.router.activate(newestFirst, reason);
  }

  private tick(): void {
    if (!this.isPaused) this.tickCount++;
    this.listener.tick(this.builder.tick());
  }
}
