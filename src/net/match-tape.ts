import type { Observable, SchedulerLike } from 'rxjs';
import { checkedPartOf } from '../core/checksums/checked-part.js';
import type { Control } from '../core/controls/controls.js';
import type { RawInput } from '../core/events/events.js';
import type { TapeSink } from '../core/events/recording.js';
import { timeOfTick, msOfTick } from '../core/frames/tick-time.js';
import { checkCount } from '../core/support/check.js';
import { currentTerms, type RunTerms } from '../core/support/run-terms.js';
import type { Simulation } from '../game/game.js';
import { callStep, checkGame } from '../game/runner.js';
import { staged } from '../streams/stage.js';
import { ticks } from '../time/ticks.js';
import { codecOf, type Codec, type FrameCodec } from './frames/frame-codec.js';
import { mailOf } from './frames/mail.js';
import { SeatFrames, type MatchInputs } from './frames/match-inputs.js';
import { quantize, PackedFrame } from './frames/packed-frame.js';
import { Rules, type Hellos } from './rules.js';
import type { MatchGame } from './types.js';
import { hashOfText } from './wire/handshake.js';

// A match on a tape: each whole number of each seat's frame is a control, which keeps its value until the next event.

/** The first event, whose `id` has the tick rate and the codec's hash. */
const MATCH = 'Match' as Control;
/** Ends that `id`. An older tape lacks it: its steps got no `ms`, and so get none in a replay. */
const GIVES_MS = ' ms';
/** The next, whose `id` is the startup data as decimal bytes, and then each seat's hello. An older tape has only its header's startup data. */
const STARTUP = 'MatchStartup' as Control;

const textControl = (seat: number, kind: 'Hello' | 'Message'): Control =>
  `Seat${seat}${kind}` as Control;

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
    startup: Uint8Array,
    hellos: Hellos,
  ) {
    tape.start?.(() => this.time, startup.length > 0 ? startup : undefined);
    this.writeText(MATCH, matchId(codec, fps) + GIVES_MS);
    this.writeText(STARTUP, startup.join());
    hellos.forEach((hello, seat) => hello && this.writeText(textControl(seat, 'Hello'), hello));
  }

  /** A tick's input is stamped with the time of the tick before, so that a replay delivers it between the two. */
  write(inputs: readonly PackedFrame[]): void {
    inputs.forEach((frame, seat) => {
      const last = this.last[seat] ?? this.codec.rest;
      for (const json of frame.mail?.messages ?? [])
        this.writeText(textControl(seat, 'Message'), json);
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

  private writeText(control: Control, id: string): void {
    this.tape.write(this.time, { device: 'game', control, value: 0, id });
  }

  private get time(): number {
    return timeOfTick(this.tick, this.fps);
  }
}

const matchId = (codec: Codec, fps: number): string => `${fps} ${hashOfText(codec.signature)}`;

function checkTape(isValid: boolean, reason: string): void {
  if (!isValid) throw new Error(`This is not a tape of a match with these options. ${reason}`);
}

/** What the first events of a match's tape hold for `start`. */
function openingOf(
  { events = [] }: RunTerms,
  seats: number,
): { startup?: Uint8Array; hellos: Hellos } {
  const texts = new Map<string, string>();
  for (const { event } of events) {
    const { control, id = '' } = event as RawInput;
    if (!/^(Match|Seat\d+Hello$)/.test(control)) break;
    texts.set(control, id);
  }
  const bytes = texts.get(STARTUP);
  return {
    startup: bytes === undefined ? undefined : Uint8Array.from(bytes.match(/\d+/g) ?? [], Number),
    hellos: Array.from({ length: seats }, (_, seat) => texts.get(textControl(seat, 'Hello'))),
  };
}

export interface MatchSimulationOptions<A extends string = string> {
  readonly codec: FrameCodec<A>;
  /** How many seats the match had. */
  readonly seats: number;
  /** Default: 60. */
  readonly fps?: number;
}

/** An online game as a `Simulation` of its tapes, for `Replay`, `verifyReplay` and `shrink`. */
export function matchSimulation<World, A extends string, Effect, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  { codec: given, seats, fps = 60 }: MatchSimulationOptions<A>,
): Simulation<RawInput, MatchInputs<A>, World> {
  const codec = codecOf('matchSimulation', given);
  checkGame('matchSimulation', game);
  checkCount('matchSimulation: seats', seats);
  const controls = Array.from({ length: seats }, (_, seat) => controlsOf(codec, seat));
  const textControls = (kind: 'Hello' | 'Message'): Control[] =>
    controls.map((_, seat) => textControl(seat, kind));
  const messageControls = textControls('Message');
  const known = new Set([
    STARTUP,
    ...textControls('Hello'),
    ...messageControls,
    ...controls.flat(),
  ]);
  const unknownControl = `It is not of a match, or has more than ${seats} seats.`;
  const withoutMs = new WeakSet<object>();
  const input = (event$: Observable<RawInput>, scheduler: SchedulerLike): Observable<MatchInputs> =>
    staged((stage) => {
      const levels = new Map<string, number>();
      let frames: MatchInputs | undefined;
      let messages: string[][] = [];
      let { layout } = codec.rest;
      let isOldTape = false;
      const frameOf = (names: Control[], seat: number): PackedFrame =>
        new PackedFrame(
          layout,
          layout.fields.map((field, at) => quantize(field, levels.get(names[at]) ?? 0)),
          !!levels.get(names.at(-1)!),
          mailOf(messages[seat]),
        );
      stage.follow(ticks(fps, scheduler), () => {
        const inputs = frames ?? Object.freeze(new SeatFrames(...controls.map(frameOf)));
        frames = messages.length > 0 ? undefined : inputs;
        if (!frames) messages = [];
        if (isOldTape) withoutMs.add(inputs);
        stage.out.next(inputs);
      });
      stage.listen(event$, ({ control, value, id = '' }) => {
        if (control === MATCH) {
          isOldTape = !id.endsWith(GIVES_MS);
          const tapedFps = parseFloat(id);
          checkTape(tapedFps === fps, `Its fps is ${tapedFps}, and not ${fps}.`);
          const taped = [codec, codec.coarse()].find(
            (each) => id.replace(GIVES_MS, '') === matchId(each, fps),
          );
          checkTape(!!taped, 'Its codec differs.');
          ({ layout } = taped!.rest);
        } else checkTape(known.has(control), unknownControl);
        const seat = messageControls.indexOf(control);
        if (seat >= 0) (messages[seat] ??= []).push(id);
        levels.set(control, value);
        frames = undefined;
      });
    });
  // The terms of a replay have its tape's rules.
  const terms = (): RunTerms => ({ ...currentTerms(), fps: () => fps });
  return {
    input,
    start(given): World {
      const { startup = given, hellos } = openingOf(currentTerms(), seats);
      return new Rules(game, fps, terms()).start(startup, hellos);
    },
    step(world, inputs, tick): World | void {
      const ms = withoutMs.has(inputs) ? undefined : msOfTick(tick, fps);
      return callStep(game, world, inputs, tick, ms, terms());
    },
    clone: game.clone?.bind(game),
    checksumOf: (world) => checkedPartOf(game, world),
  };
}
