import fc from 'fast-check';
import {
  actionState,
  bind,
  deriveAction,
  playback,
  shareInput,
  threshold,
  ticks,
  toggle,
} from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { concat, delay, of, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { anyPlay, busyGame, gameMap } from '../support/busy-game.js';
import { collect } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const eventsOf = (recording, input = (raw$, clock) => busyGame(raw$.pipe(shareInput()), clock)) =>
  runReplay(recording, { input }).outputs.map(({ event }) => event);

/** Names what is wrong: an edge out of turn, or an action that does not end at rest. */
function faultsIn(events) {
  const [faults, pressed, away] = [[], new Set(), new Set()];
  for (const { action, phase, value, delta, cancelled } of events) {
    if (phase === 'press' && (pressed.has(action) || cancelled)) faults.push(`${action} pressed`);
    if (phase === 'press') pressed.add(action);
    if (phase === 'release' && !pressed.delete(action)) faults.push(`${action} released twice`);
    if (value && !delta) away.add(action);
    else if (!delta) away.delete(action);
  }
  return [...faults, ...[...pressed, ...away].map((action) => `${action} stuck`)];
}

describe('nothing sticks', () => {
  it('pairs every press with one release through blur, unplugging, new maps and layers', () => {
    const reasons = new Set();
    forAll([anyPlay({ endAtRest: true, maxMoves: 100 })], (recording) => {
      const events = eventsOf(recording);
      for (const { cancelled } of events) if (cancelled) reasons.add(cancelled);
      expect(faultsIn(events)).toEqual([]);
    });
    expect([...reasons].sort()).toEqual(['blur', 'chord', 'layer', 'rebind', 'unplug']);
  });

  it('holds when one recording replaces another at any moment', () =>
    forAll([anyPlay(), anyPlay(), fc.nat(3000)], (first, second, at) => {
      const clock = new VirtualTimeScheduler();
      const raw$ = concat(of(first), of(second).pipe(delay(at, clock))).pipe(
        playback(clock, { cancelAtEnd: true }),
        shareInput(),
      );
      const events = collect(busyGame(raw$, clock));
      clock.flush();
      expect(faultsIn(events)).toEqual([]);
    }));

  it('holds for a toggle once it is reset', () =>
    forAll([anyPlay({ endAtRest: true })], (recording) => {
      const input = (raw$, clock) =>
        raw$.pipe(
          bind(gameMap),
          threshold(),
          deriveAction('on', 'jump', toggle(timer(recording.duration + 1, clock))),
        );
      const longer = { ...recording, duration: recording.duration + 2 };
      expect(faultsIn(eventsOf(longer, input))).toEqual([]);
    }));

  it('shows each event in exactly one state', () =>
    forAll(
      [anyPlay(), fc.integer({ min: 5, max: 144 })],
      (recording, fps) => {
        const actions = (raw$) => raw$.pipe(bind(gameMap), threshold());
        const states = eventsOf(recording, (raw$, clock) =>
          actions(raw$).pipe(actionState(ticks(fps, clock))),
        );
        expect(states.flatMap(({ events }) => events)).toEqual(eventsOf(recording, actions));
      },
      60,
    ));

  it('lets no -0, NaN, infinity or undefined field out', () =>
    forAll([anyPlay()], (recording) => {
      const events = eventsOf(recording);
      expect(JSON.parse(JSON.stringify(events))).toStrictEqual(events);
    }));
});
