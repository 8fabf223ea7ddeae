import { expect, it } from 'vitest';
import { compiledMap } from '../../src/core/mapping/compiled-map.js';

const mapOf = (name, actions = 32) =>
  Object.fromEntries(Array.from({ length: actions }, (_, n) => [`${name}${n}`, ['Space', 'KeyA']]));
const compile = (...args) => compiledMap(mapOf(...args), true);

it('compiles equal maps once', () => {
  expect(compile('jump')).toBe(compile('jump'));
});

it('keeps a map that is in use, and drops one that is not, while a slider makes new ones', () => {
  const [used, unused] = [compile('used'), compile('unused')];
  for (let step = 0; step < 200; step++) {
    compile(`step${step}`);
    expect(compile('used')).toBe(used);
  }
  expect(compile('unused')).not.toBe(unused);
});

it('keeps a map that is larger than the cache until another comes', () => {
  const huge = compile('huge', 5000);
  expect(compile('huge', 5000)).toBe(huge);
  const small = compile('small');
  compile('other');
  expect(compile('small')).toBe(small);
  expect(compile('huge', 5000)).not.toBe(huge);
});
