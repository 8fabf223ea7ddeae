import { bind, inputMap } from 'marblepad';
import { chart } from './lanes.js';

export const binds = (map, text, options?) =>
  chart('raw', () => bind(inputMap(map), options), text, { ordered: true });
export const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };
