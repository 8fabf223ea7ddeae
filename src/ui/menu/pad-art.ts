// Our drawings of whole pads, 240 wide and 170 high.

import type { PadFamily } from '../../core/hardware/pad-model.js';
import { circle } from '../icon-art.js';

export const PAD_SIZE = { width: 240, height: 170 };

/** A button or a stick: where its middle is, and its outline. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly path: string;
}

type Point = readonly [x: number, y: number];

interface Design {
  readonly body: string;
  readonly leftStick: Point;
  readonly rightStick: Point;
  readonly dpad: Point;
  readonly faces: Point;
  /** Start is its mirror image. */
  readonly select: Point;
  readonly home: Point;
}

const OFFSET = {
  leftStick: [60, 68],
  rightStick: [150, 102],
  dpad: [90, 102],
  faces: [180, 68],
} as const;
const LEVEL = {
  leftStick: [89, 104],
  rightStick: [151, 104],
  dpad: [56, 70],
  faces: [184, 70],
} as const;

const DESIGNS: Record<PadFamily, Design> = {
  xbox: {
    body: 'M62 36C82 30 158 30 178 36C204 42 213 58 223 92C233 124 238 154 220 163C204 169 190 151 177 136C171 130 163 127 151 127H89C77 127 69 130 63 136C50 151 36 169 20 163C2 154 7 124 17 92C27 58 36 42 62 36Z',
    ...OFFSET,
    select: [104, 68],
    home: [120, 47],
  },
  nintendo: {
    body: 'M64 34H176C204 34 216 48 222 74L233 136C237 164 208 174 196 152L182 128H58L44 152C32 174 3 164 7 136L18 74C24 48 36 34 64 34Z',
    ...OFFSET,
    select: [98, 50],
    home: [131, 70],
  },
  playstation: {
    body: 'M50 35C80 31 160 31 190 35C208 38 216 52 223 82C231 116 235 148 226 162C220 170 207 168 201 156L184 124C178 127 170 128 160 127H80C70 128 62 127 56 124L39 156C33 168 20 170 14 162C5 148 9 116 17 82C24 52 32 38 50 35ZM93 40H147L144 66Q143 72 137 72H103Q97 72 96 66Z',
    ...LEVEL,
    select: [82, 46],
    home: [120, 106],
  },
  generic: {
    body: 'M60 34H180C210 34 222 56 226 86L231 136C233 164 204 170 194 150L182 128H58L46 150C36 170 7 164 9 136L14 86C18 56 30 34 60 34Z',
    ...LEVEL,
    select: [104, 62],
    home: [120, 82],
  },
};

const round = ([x, y]: Point, radius: number): Spot => ({ x, y, path: circle(x, y, radius) });

function block([x, y]: Point, width: number, height: number, corner: number): Spot {
  const [across, down] = [width - 2 * corner, height - 2 * corner];
  const turn = (dx: number, dy: number): string =>
    `a${corner} ${corner} 0 0 1 ${dx * corner} ${dy * corner}`;
  const path = `M${x - across / 2} ${y - height / 2}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
  return { x, y, path };
}

/** The pad's outline, and its buttons and sticks by their controls' names. */
export function padArt(family: PadFamily): { body: string; spots: Record<string, Spot> } {
  const { body, leftStick, rightStick, dpad, faces, select, home } = DESIGNS[family];
  const beside = ([x, y]: Point, dx: number, dy: number): Point => [x + dx, y + dy];
  const spots = {
    PadLeftTrigger: block([62, 11], 26, 16, 6),
    PadRightTrigger: block([178, 11], 26, 16, 6),
    PadLeftBumper: block([62, 26], 42, 9, 4),
    PadRightBumper: block([178, 26], 42, 9, 4),
    PadLeftStick: round(leftStick, 13),
    PadRightStick: round(rightStick, 13),
    PadUp: block(beside(dpad, 0, -11), 11, 12, 2),
    PadDown: block(beside(dpad, 0, 11), 11, 12, 2),
    PadLeft: block(beside(dpad, -11, 0), 12, 11, 2),
    PadRight: block(beside(dpad, 11, 0), 12, 11, 2),
    PadNorth: round(beside(faces, 0, -16), 8.5),
    PadSouth: round(beside(faces, 0, 16), 8.5),
    PadWest: round(beside(faces, -16, 0), 8.5),
    PadEast: round(beside(faces, 16, 0), 8.5),
    PadSelect: round(select, 4.5),
    PadStart: round([PAD_SIZE.width - select[0], select[1]], 4.5),
    PadHome: round(home, 6),
  };
  return { body, spots };
}
