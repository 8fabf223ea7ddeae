// The rules. Each step returns a new world, which is how React sees a change.
import { inputMap, type ActionOf, type ActionReader } from 'marblepad';

export const map = inputMap({ jump: ['Space', 'PadSouth'], fire: ['KeyF', 'PadWest'] });
export type Action = ActionOf<typeof map>;

/** Places are hundredths of the stage's width, from its left and from the ground. */
export const RUNNER_X = 14;

export interface Obstacle {
  readonly id: number;
  /** A rock is jumped, and a cactus is too tall for that. */
  readonly kind: 'rock' | 'cactus';
  readonly x: number;
}

export interface World {
  readonly tick: number;
  readonly y: number;
  readonly rise: number;
  readonly shot: number | undefined;
  readonly obstacles: readonly Obstacle[];
  readonly score: number;
  readonly phase: 'ready' | 'running' | 'over';
}

export const ready: World = {
  tick: 0,
  y: 0,
  rise: 0,
  shot: undefined,
  obstacles: [],
  score: 0,
  phase: 'ready',
};

export function step(world: World, input: ActionReader<Action>): World {
  if (world.phase === 'over') return world;
  const jumps = input.justPressed('jump') && world.y === 0;
  if (world.phase === 'ready' && !jumps) return world;
  const tick = world.tick + 1;
  const rise = jumps ? 1.5 : world.rise - 0.08;
  const y = Math.max(world.y + rise, 0);
  const fired = input.justPressed('fire') ? RUNNER_X : undefined;
  const shot = world.shot === undefined ? fired : world.shot + 2;

  const kind = ((tick / 90) * 7) % 5 < 2 ? 'cactus' : 'rock';
  const coming: Obstacle[] = tick % 90 === 0 ? [{ id: tick, kind, x: 104 }] : [];
  const moved = [...world.obstacles, ...coming].map((each) => ({
    ...each,
    x: each.x - 0.7 - tick / 9000,
  }));
  const hit = moved.find(({ kind, x }) => kind === 'cactus' && shot && Math.abs(x - shot) < 3);
  const obstacles = moved.filter((each) => each !== hit && each.x > -5);
  const crashes = obstacles.some(
    ({ kind, x }) => Math.abs(x - RUNNER_X) < 3.5 && (kind === 'cactus' || y < 4),
  );
  return {
    tick,
    y,
    rise,
    shot: hit || (shot ?? 0) > 100 ? undefined : shot,
    obstacles,
    score: world.score + moved.length - obstacles.length,
    phase: crashes ? 'over' : 'running',
  };
}
