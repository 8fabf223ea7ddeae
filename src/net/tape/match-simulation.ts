import type { Observable, SchedulerLike } from 'rxjs';
import { checkedPartOf } from '../../core/checksums/checked-part.js';
import type { Control } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import { msOfTick } from '../../core/frames/tick-time.js';
import { checkCount } from '../../core/support/check.js';
import { currentTerms, type RunTerms } from '../../core/support/run-terms.js';
import type { Simulation } from '../../game/game.js';
import { callStep, checkGame } from '../../game/runner.js';
import { staged } from '../../streams/stage.js';
import { ticks } from '../../time/ticks.js';
import { codecOf, type FrameCodec } from '../frames/frame-codec.js';
import { mailOf } from '../frames/mail.js';
import { SeatFrames, type MatchInputs } from '../frames/match-inputs.js';
import { quantize, PackedFrame } from '../frames/packed-frame.js';
import { Rules, type Hellos } from '../rules.js';
import type { MatchGame } from '../types.js';
import {
  controlsOf,
  GIVES_MS,
  MATCH,
  matchId,
  STARTUP,
  tapedPartOf,
  textControl,
} from './match-events.js';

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
    const { control, value, id = '' } = event as RawInput;
    if (!/^(Match|Seat\d+Hello$)/.test(control)) break;
    if (control === STARTUP) checkTape(value === seats, `It has ${value} seats, and not ${seats}.`);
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
  // What an older tape lacks is noted on its frames, and on its worlds.
  const withoutMs = new WeakSet<object>();
  const withoutEnding = new WeakSet<object>();
  /** Ends the pipeline that gave these frames, so that a tape's tools see where the match now ends. */
  const stops = new WeakMap<object, () => void>();
  const input = (event$: Observable<RawInput>, scheduler: SchedulerLike): Observable<MatchInputs> =>
    staged((stage) => {
      const levels = new Map<string, number>();
      let frames: MatchInputs | undefined;
      let messages: string[][] = [];
      let { layout } = codec.rest;
      let isOldTape = false;
      const stop = (): void => stage.out.complete();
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
        if (!levels.has(STARTUP)) withoutEnding.add(inputs);
        else if (game.isOver) stops.set(inputs, stop);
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
  const noteOld = (world: unknown): unknown =>
    Object(world) === world && withoutEnding.add(world as object);
  return {
    input,
    start(given): World {
      const { startup, hellos } = openingOf(currentTerms(), seats);
      const world = new Rules(game, fps, terms()).start(startup ?? given, hellos);
      if (!startup) noteOld(world);
      return world;
    },
    step(world, inputs, tick): World | void {
      const isOld = withoutEnding.has(inputs);
      if (!isOld && game.isOver?.(world)) return world;
      const ms = withoutMs.has(inputs) ? undefined : msOfTick(tick, fps);
      const next = callStep(game, world, inputs, tick, ms, terms());
      const after = next === undefined ? world : next;
      if (isOld) noteOld(after);
      else if (game.isOver?.(after)) stops.get(inputs)?.();
      return next;
    },
    clone: game.clone?.bind(game),
    checksumOf: (world) =>
      (withoutEnding.has(world as object) ? checkedPartOf : tapedPartOf)(game, world),
  };
}
