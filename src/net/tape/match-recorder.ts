import type { Control } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import { timeOfTick } from '../../core/frames/tick-time.js';
import type { Tape } from '../../tape/tape.js';
import type { Codec } from '../frames/frame-codec.js';
import type { PackedFrame } from '../frames/packed-frame.js';
import type { Hellos, Rules } from '../rules.js';
import {
  controlsOf,
  GIVES_MS,
  MATCH,
  matchId,
  STARTUP,
  tapedPartOf,
  textControl,
} from './match-events.js';

/** The tape starts with the match, which may be long after the subscription that is at fault. */
export function checkUnused(place: string, tape: Tape<RawInput> | undefined): void {
  if (!tape?.isUsed) return;
  throw new Error(
    `${place}: a tape holds one match. With repeat or retry, make a new one inside defer.`,
  );
}

/** Writes a match's start, its confirmed ticks and their checksums to a tape. */
export class MatchRecorder<World> {
  private tick = 0;
  private checkedTick = -1;
  private last: readonly PackedFrame[] = [];
  private readonly controls: Control[][] = [];

  constructor(
    private readonly tape: Tape<RawInput>,
    private readonly codec: Codec,
    private readonly rules: Rules<World>,
    startup: Uint8Array,
    hellos: Hellos,
  ) {
    tape.start?.(() => this.time, startup);
    this.writeText(MATCH, matchId(codec, rules.fps) + GIVES_MS);
    this.writeText(STARTUP, startup.join(), hellos.length);
    hellos.forEach((hello, seat) => hello && this.writeText(textControl(seat, 'Hello'), hello));
  }

  /** A tick's input is stamped with the time of the tick before, so that a replay delivers it between the two. */
  write(inputs: readonly PackedFrame[]): void {
    inputs.forEach((frame, seat) => {
      const last = this.last[seat] ?? this.codec.rest;
      if (frame === last) return;
      for (const json of frame.messages) this.writeText(textControl(seat, 'Message'), json);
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

  /** For the world after the last tick that was written, unless that tick has a checksum. */
  checksum(world: World): void {
    if (this.checkedTick === this.tick) return;
    this.checkedTick = this.tick;
    this.tape.checksum(this.tick, tapedPartOf(this.rules.game, world));
  }

  end(): void {
    this.tape.end?.(this.time);
  }

  private writeText(control: Control, id: string, value = 0): void {
    this.tape.write(this.time, { device: 'game', control, value, id });
  }

  private get time(): number {
    return timeOfTick(this.tick, this.rules.fps);
  }
}
