// A level of pits, spikes and ledges. The key is on a high ledge that is reached by going back.
import { axis, controllerPipeline, inputMap } from 'marblepad';

const LEVEL = [
  '                                                                                          ',
  '                                   K                                                      ',
  '                                  ###   ##   ##                                           ',
  '                                                  ##                                      ',
  '                                                      ##                                  ',
  '                   ##                                     ##                   ##        #',
  '              ##        ##                                    ##          ##             #',
  '         ##                      ^      ^^                 #         ##             #  D #',
  '#######                     ###########################  #########                 #######',
];
const TILE = 16;
const START = { x: 24, y: 8 * TILE - 1, vx: 0, vy: 0 };

export const map = inputMap({
  run: [axis('KeyA', 'KeyD'), 'PadLeftX'],
  jump: ['Space', 'PadSouth'],
});

const tileAt = (x, y) => (x < 0 ? '#' : LEVEL[Math.floor(y / TILE)]?.[Math.floor(x / TILE)]);

/** `jumpSpeed` and `topSpeed` are in pixels a tick. */
export const platformer = ({ jumpSpeed = 5.2, topSpeed = 2.2 } = {}) => ({
  input: controllerPipeline(map),
  start: () => ({ ...START, hasKey: false, hasWon: false, deaths: 0 }),
  step(world, state) {
    const isOnGround = tileAt(world.x, world.y + 1) === '#';
    world.vx += (topSpeed * state.value('run') - world.vx) * 0.2;
    if (isOnGround && state.justPressed('jump')) world.vy = -jumpSpeed;
    // A jump is as high as its button is held.
    world.vy = Math.min(world.vy + (world.vy < 0 && !state.pressed('jump') ? 0.9 : 0.3), 7);
    if (tileAt(world.x + world.vx, world.y) === '#') world.vx = 0;
    world.x += world.vx;
    if (tileAt(world.x, world.y + world.vy) !== '#') world.y += world.vy;
    else {
      if (world.vy > 0) world.y = Math.floor((world.y + world.vy) / TILE) * TILE - 1;
      world.vy = 0;
    }
    const tile = tileAt(world.x, world.y);
    if (tile === 'K') world.hasKey = true;
    if (tile === 'D' && world.hasKey) world.hasWon = true;
    if (tile === '^' || world.y > LEVEL.length * TILE)
      Object.assign(world, START, { hasKey: false, deaths: world.deaths + 1 });
  },
  clone: (world) => ({ ...world }),
});

export default platformer();
export const place = ({ x, y, hasKey }) => ({ x: x >> 3, y: y >> 3, hasKey });
export const goal = (world) => world.hasWon;
