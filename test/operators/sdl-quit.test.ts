import { sdlQuit } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { describe, it } from 'vitest';

describe('sdlQuit', () => {
  it('emits at each request to quit', () =>
    marbleTest(({ cold, expectObservable }) => {
      const source = cold('knq-q|', {
        k: { type: 'SDL_KEYDOWN', scancode: 4 },
        n: null,
        q: { type: 'SDL_QUIT' },
      });
      expectObservable(source.pipe(sdlQuit())).toBe('--x-x|', { x: undefined });
    }));
});
