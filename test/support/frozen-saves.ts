import first from '../fixtures/saves/18703b7-unnamed.json';
import named from '../fixtures/saves/197d0e7-named.json';
import second from '../fixtures/saves/197d0e7-unnamed.json';

/**
 * All that the packed build of a release left in Chromium's `localStorage` and IndexedDB, with the
 * options by which today's game gets at it. The files never change.
 */
export const FROZEN_SAVES = [
  { title: '18703b7, adopted', ...first, place: { game: 'gem-run', adopt: true } },
  { title: '197d0e7, adopted', ...second, place: { game: 'gem-run', adopt: true } },
  { title: '197d0e7, named', ...named, place: { game: 'gem-run' } },
];
