import type { Subscription } from 'rxjs';
import type { RawInput } from '../../core/events/events.js';
import { LastTick } from '../../core/frames/last-tick.js';
import { check } from '../../core/support/check.js';
import type { Command, CommandOf } from '../../tape/command-codec.js';
import { COMMAND, commandOfEvent } from '../../tape/commands.js';
import { ticks } from '../../time/ticks.js';
import type { ActionListener, RunListener } from './outlet.js';
import { Player, type PlayerHost } from './player.js';
import { MERGES_ACTIONS, type RunSetup } from './setup.js';

/**
 * One run of a controller's pipeline. What it emits depends on its input, its commands and time
 * alone, so a live run and its replay are the same code fed the same things.
 */
export class Engine implements PlayerHost {
  readonly player: Player;
  readonly startedAt: number;
  actionListener: ActionListener | undefined = undefined;
  pausedAt: number | undefined = undefined;
  /** How many ticks the game has had. Paused ones do not count. */
  tickCount = 0;
  /** From `prime` to `begin`, input brings the run up to date and is not reported. */
  isPriming = false;
  rules = MERGES_ACTIONS;
  private readonly ticking: Subscription | undefined;
  private readonly lastTick = new LastTick(
    () => !!this.ticking && !this.isPaused && this.player.hasUnseenInput,
  );

  constructor(
    readonly setup: RunSetup,
    readonly listener: RunListener,
  ) {
    const { fps, stage, scheduler } = setup;
    this.startedAt = scheduler.now();
    this.player = new Player(this);
    if (fps !== 'variable') this.ticking = stage.follow(ticks(fps, scheduler), () => this.tick());
  }

  get isPaused(): boolean {
    return this.pausedAt !== undefined;
  }

  /** Takes an event from a device or from a tape. */
  input(event: RawInput): void {
    if (event.control === COMMAND) this.obey(commandOfEvent(event)!);
    else this.player.stack.input(event);
  }

  obey(command: Command): void {
    const { player } = this;
    switch (command.type) {
      case 'tick':
        return this.tick();
      case 'define':
        return player.define(command.state, command.definition);
      case 'enter':
      case 'leave':
        return player.setEntered(command.state, command.type === 'enter');
      case 'remove':
        return player.remove(command.state);
      case 'prime':
        return this.prime(command);
      case 'begin':
        this.isPriming = false;
        this.notePause(command.isPaused);
        return player.showNext(command.unseen, command.isPaused);
      case 'pause':
      case 'resume':
        if (this.isPaused === (command.type === 'pause')) return;
        this.notePause(!this.isPaused);
        return player.setPaused(this.isPaused);
      case 'reset':
        return player.reset();
      case 'block':
      case 'unblock':
        return player.setBlocked(command.type === 'block');
      default:
        return command satisfies never;
    }
  }

  /** There will be no more input. Calls `finish` once the game has seen all of it. */
  endInput(finish: () => void): void {
    this.lastTick.inputEnded(finish);
  }

  dispose(): void {
    this.ticking?.unsubscribe();
    this.player.dispose();
  }

  private prime({ fps = this.setup.fps, rules = 1 }: CommandOf<'prime'>): void {
    check(fps === this.setup.fps, 'To replay this tape, fps', `${fps}`, this.setup.fps);
    this.isPriming = true;
    this.rules = rules;
    // Live, a `timer(0)` of the interactions runs after the primer. In a replay it has run already.
    this.player.refreshInteractions();
  }

  private notePause(isPaused: boolean): void {
    this.pausedAt = isPaused ? this.setup.scheduler.now() : undefined;
  }

  private tick(): void {
    if (!this.isPaused) this.tickCount++;
    this.listener.tick(this.player.tick());
    this.lastTick.check();
  }
}
