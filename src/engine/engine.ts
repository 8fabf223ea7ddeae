import type { SchedulerLike, Subscription } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import { messageEvent } from '../core/events/messages.js';
import type { Frame } from '../core/frames/action-state.js';
import { LastTick } from '../core/frames/last-tick.js';
import { check } from '../core/support/check.js';
import type { Command, CommandOf } from '../tape/command-codec.js';
import { checkRules, COMMAND, commandOfEvent, RULES } from '../tape/commands.js';
import { runScheduler } from '../time/run-scheduler.js';
import { ticks } from '../time/ticks.js';
import type { ActionListener, RunListener } from './action-channel.js';
import type { GroupFactory, PlayerGroup } from './player-group.js';
import { Player, type PlayerHost } from './player.js';
import { PAUSES_INPUT, type RunSetup } from './setup.js';

const NEEDS_PLAYERS = 'The tape has several players. Give the pipeline players: localPlayers().';

const tickOf = (player: Player): Frame => player.tick();

/**
 * One run of a controller's pipeline. What it emits depends on its input, its commands and time
 * alone, so a live run and its replay are the same code fed the same things.
 */
export class Engine implements PlayerHost {
  /** The only player. With several players it is player 0, who has the devices without a seat. */
  readonly player: Player;
  readonly players: readonly Player[];
  readonly group: PlayerGroup | undefined;
  private readonly receiver: { input(event: RawInput): void };
  readonly startedAt: number;
  actionListener: ActionListener | undefined = undefined;
  pausedAt: number | undefined = undefined;
  /** How many ticks the game has had. Paused ones do not count. */
  tickCount = 0;
  /** From `prime` to `begin`, input brings the run up to date and is not reported. */
  isPriming = false;
  rules = RULES;
  /** What the states' `through` get. */
  scheduler: SchedulerLike;
  /** Why the tape cannot be replayed, once an event has shown that. */
  private refusal: Error | undefined = undefined;
  private readonly ticking: Subscription | undefined;
  private readonly lastTick = new LastTick(
    () => !!this.ticking && !this.isPaused && this.players.some((player) => player.hasUnseenInput),
  );

  constructor(
    readonly setup: RunSetup,
    readonly listener: RunListener,
  ) {
    const { fps, stage, scheduler } = setup;
    this.startedAt = scheduler.now();
    this.scheduler = runScheduler(scheduler);
    this.group = (setup.players as GroupFactory | undefined)?.groupOf(this);
    this.players = this.group?.players ?? [new Player(this)];
    this.player = this.players[0];
    this.receiver = this.group ?? this.player.stack;
    if (fps !== 'variable') this.ticking = stage.follow(ticks(fps, scheduler), () => this.tick());
  }

  get isPaused(): boolean {
    return this.pausedAt !== undefined;
  }

  /** Takes an event from a device or from a tape. */
  input(event: RawInput): void {
    if (event.control === COMMAND) this.execute(commandOfEvent(event)!);
    else this.receiver.input(event);
  }

  /** Takes an event from a tape. A refusal is thrown once the event is over, with all in order. */
  replay(event: RawInput): void {
    this.input(event);
    if (this.refusal) throw this.refusal;
  }

  refuse(error: Error): void {
    this.refusal ??= error;
  }

  execute(command: Command): void {
    if (command.type === 'prime') checkRules(command.rules);
    if (this.group?.execute(command)) return;
    switch (command.type) {
      case 'tick':
        return this.tick();
      case 'prime':
        this.prime(command);
        break;
      case 'begin':
        this.isPriming = false;
        this.notePause(command.isPaused);
        return this.player.execute(command);
      case 'pause':
      case 'resume':
        if (this.isPaused === (command.type === 'pause')) return;
        this.notePause(!this.isPaused);
        break;
      case 'message':
        return this.player.show(messageEvent(command.name, command.data));
      case 'players':
        throw new Error(NEEDS_PLAYERS);
    }
    for (const player of this.players) player.execute(command);
  }

  /** There will be no more input. Calls `finish` once the game has seen all of it. */
  endInput(finish: () => void): void {
    this.lastTick.inputEnded(finish);
  }

  dispose(): void {
    this.ticking?.unsubscribe();
    for (const player of this.players) player.dispose();
  }

  private prime({ fps = this.setup.fps, rules = 1, seating }: CommandOf<'prime'>): void {
    if (seating && !this.group) throw new Error(NEEDS_PLAYERS);
    check(fps === this.setup.fps, 'To replay this tape, fps', `${fps}`, this.setup.fps);
    this.isPriming = true;
    this.rules = rules;
    if (rules < PAUSES_INPUT) this.scheduler = this.setup.scheduler;
  }

  private notePause(isPaused: boolean): void {
    this.pausedAt = isPaused ? this.setup.scheduler.now() : undefined;
  }

  private tick(): void {
    if (this.listener.isHalted?.()) return;
    if (!this.isPaused) this.tickCount++;
    this.listener.tick(this.group?.frameOf(this.players.map(tickOf)) ?? this.player.tick());
    this.lastTick.check();
  }
}
