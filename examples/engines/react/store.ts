// The controller and the world, outside React. Components read them with useSyncExternalStore.
import { bindingsStore, createController, playerControls } from 'marblepad';
import { map, ready, step } from './game.js';

export const controller = createController(map, {
  game: 'react-controls',
  store: bindingsStore,
  master: { menu: ['Escape', 'PadStart'] },
});
export const controls = playerControls(controller, { required: ['jump', 'fire'] });

let world = ready;
const listeners = new Set<() => void>();

export const worldStore = {
  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
  getSnapshot: () => world,
  restart: (): void => void (world = ready),
};

controller.onTick((input) => (world = step(world, input)));
controller.run(() => listeners.forEach((listener) => listener()));
