// Shows the outputs of a match, for a player and a spectator alike.
import type { MatchEvent, MatchState } from 'marblepad/net';
import { KINDS, RING, type World } from './game.js';

export type Output = MatchState<World | undefined, string>;

export const NAMES = ['Blue', 'Pink'];
const COLOURS = ['#4cc9ff', '#ff6fae'];

export const byId = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E;
const pen = byId<HTMLCanvasElement>('ring').getContext('2d')!;

export function setText(id: string, text: string): void {
  // A screen reader would announce the same text again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function addLine(id: string, text: string): void {
  byId(id).prepend(Object.assign(document.createElement('li'), { textContent: text }));
}

const NEWS: Record<MatchEvent['type'], string> = {
  waiting: 'is not here yet',
  connected: 'is here',
  interrupted: 'has a bad line',
  away: 'is in another tab',
  resumed: 'is back',
  dropped: 'has dropped',
  rejoining: 'is catching up',
  rejoined: 'has rejoined',
  expired: 'is gone for good',
  desync: 'sees another game',
};

function statusOf({ phase, world }: Output): string {
  if (phase === 'waiting') return 'Waiting for the other player.';
  if (phase === 'catching-up' || !world) return 'Catching up.';
  const [blue, pink] = world.marbles.map(({ falls }) => falls);
  if (phase === 'over') return blue === pink ? 'A draw.' : `${NAMES[+(blue > pink)]} wins.`;
  return world.pausedBy === null ? 'Playing.' : `Paused by ${NAMES[world.pausedBy]}.`;
}

/** What must not be missed, and so is shown for every output. */
export function tell(output: Output): void {
  setText('status', statusOf(output));
  document.body.toggleAttribute('data-stalled', output.isStalled);
  byId('progress').hidden = output.phase !== 'catching-up';
  byId<HTMLProgressElement>('progress').value = output.progress;
  for (const event of output.events) {
    const hasLeft = event.type === 'dropped' && event.reason === 'left';
    addLine('news', `${NAMES[event.seats[0]]} ${hasLeft ? 'has left' : NEWS[event.type]}.`);
  }
  for (const { type, effect } of output.effects) if (type === 'confirmed') addLine('log', effect);
}

export function draw(world: World | undefined): void {
  const disc = (x: number, y: number, radius: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(200 + x, 200 + y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.clearRect(0, 0, 400, 400);
  disc(0, 0, RING, '#252c59');
  const marbles = world?.marbles ?? [];
  marbles.forEach(({ x, y, kind }, seat) => disc(x, y, KINDS[kind].radius, COLOURS[seat]));
  const scores = marbles.map(
    ({ kind }, seat) => `${NAMES[seat]} (${kind}) ${marbles[1 - seat].falls}`,
  );
  setText('score', scores.join(', '));
}
