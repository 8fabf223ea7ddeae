// A village seen from above. Four errands, in order and far apart, open a chest that crashes the game
// if it is held open for two seconds. Waving or whistling beside a thief undoes the errands.
import { controllerPipeline, deriveAction, inputMap, longPress, vector } from 'marblepad';

const VILLAGE = [
  '############################',
  '#1   #        #      T    2#',
  '#### # ###### # #### # #####',
  '#    # #    # #    # #     #',
  '# #### # ## # #### # ##### #',
  '#      # #C #      #   T   #',
  '###### # ############# ### #',
  '#    T #       T     #   # #',
  '# #### ####### ##### ### # #',
  '#    #               #     #',
  '#### # ##### ####### # #####',
  '#4     #   T       #      3#',
  '############################',
];
const TILE = 8;

export const map = inputMap({
  walk: vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
  talk: 'KeyE',
  use: 'KeyF',
  wave: 'KeyQ',
  whistle: 'KeyR',
});

const tileAt = (x, y) => VILLAGE[Math.floor(y / TILE)][Math.floor(x / TILE)];

export default {
  input: controllerPipeline(map, {
    through: (clock) => deriveAction('pry', 'use', longPress(2000, clock)),
  }),
  start: () => ({ x: 13.5 * TILE, y: 9.5 * TILE, errands: 0, loot: [] }),
  step(world, state) {
    const { x, y } = state.vector('walk');
    if (tileAt(world.x + Math.sign(x), world.y) !== '#') world.x += Math.sign(x);
    if (tileAt(world.x, world.y + Math.sign(y)) !== '#') world.y += Math.sign(y);
    const tile = tileAt(world.x, world.y);
    if (tile === `${world.errands + 1}` && state.justPressed('talk')) world.errands++;
    if (tile === 'T' && (state.pressed('whistle') || state.pressed('wave'))) world.errands = 0;
    if (tile === 'C' && world.errands === 4 && state.justPressed('pry')) world.loot[0].open();
  },
  clone: (world) => ({ ...world, loot: [...world.loot] }),
};

export const place = (world) => [world.x >> 3, world.y >> 3, world.errands];
