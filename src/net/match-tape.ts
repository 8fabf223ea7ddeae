import type { Observable, SchedulerLike } from 'rxjs';
import { checkedPartOf } from '../core/checksums/checked-part.js';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { TapeSink } from '../core/events/recording.js';
import { timeOfTick, msOfTick } from '../core/frames/tick-time.js';
import { checkCount } from '../core/support/check.js';
import { currentTerms, type RunTerms } from '../core/support/run-terms.js';
import type { Game, Simulation } from '../game/game.js';
import { callStep, checkGame, runStart } from '../game/runner.js';
import { staged } from '../streams/stage.js';
import { ticks } from '../time/ticks.js';
import { codecOf, type Codec, type FrameCodec } from './frames/frame-codec.js';
import { SeatFrames, type MatchInputs } from './frames/match-inputs.js';
import { quantize, PackedFrame } from './frames/packed-frame.js';
import { hashOfText } from './wire/handshake.js';

// A match on a tape: each whole number of each seat's frame is a control, which keeps its value until the next event.

/** The first event, whose `id` has the tick rate and the codec's hash. */
const MATCH = 'Match' as Control;
/** Ends that `id`. An older tape lacks it: its steps got no `ms`, and so get none in a replay. */
const GIVES_MS = ' ms';

const controlsOf = ({ rest }: Codec, seat: number): Control[] =>
  [...rest.layout.fields.map(({ name }) => `Seat${seat}:${name}`), `Seat${seat}Gone`] as Control[];

/** Writes a match's confirmed ticks to a tape. */
export class MatchRecorder {
  private tick = 0;
  private last: readonly PackedFrame[] = [];
  private readonly controls: Control[][] = [];

  constructor(
    private readonly tape: TapeSink<RawInput>,
    private readonly codec: Codec,
    private readonly fps: number,
  ) {
    tape.start?.(() => this.time);
    tape.write(0, { device: 'game', control: MATCH, value: 0, id: matchId(codec, fps) + GIVES_MS });
  }

  /** A tick's input is stamped with the time of the tick before, so that a replay delivers it between the two. */
  write(inputs: readonly PackedFrame[]): void {
    inputs.forEach((frame, seat) => {
      const last = this.last[seat] ?? this.codec.rest;
      if (frame === last) return;
      const before = [...last.values, +last.isGone];
      const controls = (this.controls[seat] ??= controlsOf(this.codec, seat));
      [...frame.values, +frame.isGone].forEach((value, at) => {
        if (value !== before[at])
          this.tape.write(this.time, { device: 'game', control: controls[at], value });
      });
    });
    this.last = inputs;
    this.tick++;
  }

  end(): void {
    this.tape.end?.(this.time);
  }

  private get time(): number {
    return timeOfTick(this.tick, this.fps);
  }
}

const matchId = (codec: Codec, fps: number): string => `${fps} ${hashOfText(codec.signature)}`;

function checkTape(isValid: boolean, reason: string): void {
  if (!isValid) throw new Error(`This is not a tape of a match with these options. ${reason}`);
}

export interface MatchSimulationOptions<A extends string = string> {
  readonly codec: FrameCodec<A>;
  /** How many seats the match had. */
  readonly seats: number;
  /** Default: 60. */
  readonly fps?: number;
}

/** An online game as a `Simulation` of its tapes, for `Replay`, `verifyReplay` and `shrink`. */
export function matchSimulation<World, A extends string, Effect>(
  game: Game<World, MatchInputs<NoInfer<A>>, Effect>,
  { codec: given, seats, fps = 60 }: MatchSimulationOptions<A>,
): Simulation<RawInput, MatchInputs<A>, World> {
  const codec = codecOf('matchSimulation', given);
  const { layout } = codec.rest;
  checkGame('matchSimulation', game);
  checkCount('matchSimulation: seats', seats);
  const controls = Array.from({ length: seats }, (_, seat) => controlsOf(codec, seat));
  const known = new Set(controls.flat());
  const unknownControl = `It is not of a match, or has more than ${seats} seats.`;
  const withoutMs = new WeakSet<object>();
  const input = (event$: Observable<RawInput>, scheduler: SchedulerLike): Observable<MatchInputs> =>
    staged((stage) => {
      const levels = new Map<string, number>();
      let frames: MatchInputs | undefined;
      let isOldTape = false;
      const frameOf = (names: Control[]): PackedFrame =>
        new PackedFrame(
          layout,
          layout.fields.map((field, at) => quantize(field, levels.get(names[at]) ?? 0)),
          !!levels.get(names.at(-1)!),
        );
      stage.follow(ticks(fps, scheduler), () => {
        frames ??= Object.freeze(new SeatFrames(...controls.map(frameOf)));
        if (isOldTape) withoutMs.add(frames);
        stage.out.next(frames);
      });
      stage.listen(event$, ({ control, value, id = '' }) => {
        if (control === MATCH) {
          isOldTape = !id.endsWith(GIVES_MS);
          const tapedFps = parseFloat(id);
          checkTape(tapedFps === fps, `Its fps is ${tapedFps}, and not ${fps}.`);
          checkTape(id.replace(GIVES_MS, '') === matchId(codec, fps), 'Its codec differs.');
        } else checkTape(known.has(control), unknownControl);
        levels.set(control, value);
        frames = undefined;
      });
    });
  // The terms of a replay have its tape's rules.
  const terms = (): RunTerms => ({ ...currentTerms(), fps: () => fps });
  return {
    input,
    start: (startup) => runStart(game, startup, terms()),
    step(world, inputs, tick): World | void {
      const ms = withoutMs.has(inputs) ? undefined : msOfTick(tick, fps);
      return callStep(game, world, inputs, tick, ms, terms());
    },
    clone: game.clone?.bind(game),
    checksumOf: (world) => checkedPartOf(game, world),
  };
}
