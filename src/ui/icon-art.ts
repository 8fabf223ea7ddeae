// Our drawings of buttons, on a grid of 24 by 24. They take the colour of the text around them.

export type Shape =
  | { readonly path: string; readonly isFilled?: boolean; readonly colour?: string }
  | { readonly text: string; readonly size: number; readonly colour?: string };

export const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const line = (path: string, colour?: string): Shape => ({ path, colour });
const fill = (path: string): Shape => ({ path, isFilled: true });
const letters = (text: string, size = 10, colour?: string): Shape => ({ text, size, colour });

const RING = line(circle(12, 12, 10.5));
const FACES = ['south', 'east', 'west', 'north'];
const FACE_SPOTS = [
  [12, 18.5],
  [18.5, 12],
  [5.5, 12],
  [12, 5.5],
];
const XBOX_COLOURS = ['#3fae49', '#e5534b', '#3d8bfd', '#c99700'];
const PLAYSTATION_FACES = [
  line('M8 8l8 8m0-8l-8 8', '#5b8def'),
  line(circle(12, 12, 5), '#e5534b'),
  line('M7.5 7.5h9v9h-9z', '#d264b6'),
  line('M12 6.5l5.2 9h-10.4z', '#2fae8f'),
];
const DPAD_ARMS: Partial<Record<string, string>> = {
  up: 'M8.5 2h7v7h-7z',
  down: 'M8.5 15h7v7h-7z',
  left: 'M2 8.5h7v7h-7z',
  right: 'M15 8.5h7v7h-7z',
};
const ARROWS: Partial<Record<string, string>> = {
  up: 'M12 0l4 4h-8z',
  down: 'M12 24l4-4h-8z',
  left: 'M0 12l4-4v8z',
  right: 'M24 12l-4-4v8z',
};
ARROWS.x = `${ARROWS.left}${ARROWS.right}`;
ARROWS.y = `${ARROWS.up}${ARROWS.down}`;

const MOUSE = line('M5 9a7 7 0 0 1 14 0v6a7 7 0 0 1-14 0zM5 11h14M12 2v9');
const WHEEL = fill('M10.5 4h3v6h-3z');
const MOUSE_MARKS: Partial<Record<string, Shape[]>> = {
  left: [fill('M12 2a7 7 0 0 0-7 7v2h7z')],
  right: [fill('M12 2a7 7 0 0 1 7 7v2h-7z')],
  middle: [WHEEL],
  wheel: [WHEEL, line('M10 15l2-2 2 2m-4 2.5l2 2 2-2')],
  'wheel-up': [WHEEL, line('M9 18l3-3.5 3 3.5')],
  'wheel-down': [WHEEL, line('M9 15l3 3.5 3-3.5')],
  back: [line('M14 13.5l-4 3 4 3')],
  forward: [line('M10 13.5l4 3-4 3')],
  move: [fill('M0 12l3-3v6zM24 12l-3-3v6z')],
  position: [line('M12 14v5m-2.5-2.5h5')],
};

function faceOf(family: string, index: number, label: string): Shape[] {
  if (family === 'playstation') return [RING, PLAYSTATION_FACES[index]];
  if (family !== 'generic')
    return [RING, letters(label, 13, family === 'xbox' ? XBOX_COLOURS[index] : undefined)];
  return FACE_SPOTS.map(([x, y], at) => ({ path: circle(x, y, 3.5), isFilled: at === index }));
}

/** The drawing of an icon, or nothing where a cap with its label does better. */
export function shapesOf(icon: string, label: string): Shape[] | undefined {
  const [, family, name] = /^(\w+)-(.*)$/.exec(icon) ?? [];
  if (family === 'mouse') return MOUSE_MARKS[name] && [MOUSE, ...MOUSE_MARKS[name]];
  if (family === 'key' || family === 'touch') return undefined;
  if (FACES.includes(name)) return faceOf(family, FACES.indexOf(name), label);

  const [, side, part, direction = ''] = /^(left|right|dpad)-([a-z]+)(?:-(\w+))?$/.exec(name) ?? [];
  const initial = side === 'left' ? 'L' : 'R';
  if (side === 'dpad')
    return [line('M8.5 2h7v6.5h6.5v7h-6.5v6.5h-7v-6.5h-6.5v-7h6.5z'), fill(DPAD_ARMS[part] ?? '')];
  if (part === 'bumper')
    return [line('M1.5 11a5 5 0 0 1 5-5h11a5 5 0 0 1 5 5v7h-21z'), letters(label)];
  if (part === 'trigger') return [line('M3 10a9 8 0 0 1 18 0v11h-18z'), letters(label)];
  if (part === 'click')
    return [line(circle(12, 12, 7.5)), letters(initial), line('M4 22h16M12 0v3')];
  if (part === 'stick')
    return [
      line(circle(12, 12, 6.5)),
      letters(initial, 9),
      direction ? fill(ARROWS[direction] ?? '') : RING,
    ];
  if (family === 'nintendo' && name === 'start') return [RING, line('M7 12h10M12 7v10')];
  if (family === 'nintendo' && name === 'select') return [RING, line('M7 12h10')];
  if (family === 'xbox' && name === 'start') return [RING, line('M7.5 8.5h9M7.5 12h9M7.5 15.5h9')];
  return family === 'xbox' && name === 'select'
    ? [RING, line('M7 8h7v5h-7zM10 16h7v-5')]
    : undefined;
}
