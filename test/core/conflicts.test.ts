import { axis, chord, findConflicts, inputMap, vector } from 'marblepad';
import { describe, expect, it } from 'vitest';
import { wasd } from '../support/binds.js';

const map = inputMap({ jump: 'Space', move: vector(wasd) });

describe('findConflicts', () => {
  const states = {
    master: {
      map: inputMap({ shot: 'F2', quit: chord('Control', 'KeyQ') }),
      priority: 99,
      claims: [],
    },
    game: { map, priority: 1 },
    hud: {
      map: inputMap({ zoom: ['KeyZ', 'PadRightY'], none: axis('Unbound', 'Unbound') }),
      claims: ['mouse'],
    },
    below: { map: inputMap({ talk: 'KeyT' }), priority: 0, claims: [] },
    menu: { map: inputMap({ accept: 'Enter' }), priority: 5 },
  };

  it.each([
    ['KeyW', [{ kind: 'shared', state: 'game', action: 'move' }]],
    ['F2', [{ kind: 'reserved', state: 'master', action: 'shot' }]],
    [chord('Control', 'KeyQ'), [{ kind: 'reserved', state: 'master', action: 'quit' }]],
    [chord('Alt', 'KeyZ'), [{ kind: 'hidden', state: 'hud', action: 'zoom' }]],
    ['PadRightX', [{ kind: 'hidden', state: 'hud', action: 'zoom' }]],
    ['MouseLeft', [{ kind: 'hidden', state: 'hud' }]],
    ...[
      'Space',
      'KeyQ',
      chord('Alt', 'KeyQ'),
      axis('Control', 'KeyQ'),
      'KeyT',
      'Enter',
      'Unbound',
    ].map((free) => [free, []]),
  ])('of %j', (binding, conflicts) => {
    expect(findConflicts(states, 'game', 'jump', binding)).toStrictEqual(conflicts);
  });

  it('refuses unknown names', () => {
    expect(() => findConflicts(states, 'gaem', 'jump', 'KeyA')).toThrow(
      'The states are: master, game',
    );
    expect(() => findConflicts(states, 'game', 'jmup', 'KeyA')).toThrow('no action "jmup"');
  });
});
