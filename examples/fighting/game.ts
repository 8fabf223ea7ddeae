// The rules. Everything that a tick changes is in the world, each fighter's input history too.
import { motionInputs, type ActionReader, type Facing, type PlayersReader } from 'marblepad';

export const [WIDTH, BODY, REACH, FULL_HEALTH] = [640, 48, 84, 100];
const [WALK, SHOT_SPEED, MUZZLE, ROUND_END_TICKS] = [3, 7, 42, 150];

const moves = motionInputs(
  {
    fireball: { steps: [2, 3, 6, 'punch'], window: 20 },
    sonicBoom: { steps: [{ charge: 4, for: 45 }, 6, 'punch'], gap: 15 },
    jab: { steps: ['punch'], window: 1 },
  },
  { direction: 'move' },
);
const DAMAGE = { jab: 10, fireball: 15, sonicBoom: 25 };
const RECOVERY = { jab: 14, fireball: 26, sonicBoom: 18 };

export type Move = keyof typeof DAMAGE;
export type Action = 'move' | 'punch' | 'guard' | 'parry';

const fighterAt = (x: number) => ({
  x,
  health: FULL_HEALTH,
  facing: (x < WIDTH / 2 ? 'right' : 'left') as Facing,
  stance: 'stand' as 'stand' | 'crouch' | 'guard' | 'parry',
  lastMove: null as Move | null,
  /** Ticks until the fighter can act again. */
  recovery: 0,
  history: moves.start(),
});
export type Fighter = ReturnType<typeof fighterAt>;

export const start = () => ({
  fighters: [fighterAt(200), fighterAt(440)],
  shots: [] as { x: number; speed: number; target: number; move: Move }[],
  ticksSinceKnockout: 0,
});
export type World = ReturnType<typeof start>;

export const forwardOf = ({ facing }: Fighter): number => (facing === 'right' ? 1 : -1);

function hit(target: Fighter, move: Move): void {
  const share = target.stance === 'parry' ? 0 : target.stance === 'guard' ? 0.2 : 1;
  target.health = Math.max(target.health - share * DAMAGE[move], 0);
}

function takeStance(fighter: Fighter, input: ActionReader<Action>): void {
  if (fighter.recovery > 0) fighter.stance = 'stand';
  else if (input.pressed('guard')) fighter.stance = input.pressed('parry') ? 'parry' : 'guard';
  else fighter.stance = input.vector('move').y > 0.3 ? 'crouch' : 'stand';
}

function act(world: World, index: number, input: ActionReader<Action>): void {
  const [fighter, other] = [world.fighters[index], world.fighters[1 - index]];
  const canAct = fighter.recovery === 0 && !input.pressed('guard');
  const move = moves.step(fighter.history, input, fighter.facing, () => canAct);
  if (move) {
    fighter.lastMove = move;
    fighter.recovery = RECOVERY[move];
    const speed = SHOT_SPEED * forwardOf(fighter);
    const gap = Math.abs(other.x - fighter.x);
    // A shot must not start beyond an opponent who stands close.
    const x = fighter.x + Math.min(MUZZLE, gap) * forwardOf(fighter);
    if (move !== 'jab') world.shots.push({ x, speed, target: 1 - index, move });
    else if (gap <= REACH) hit(other, move);
  } else if (fighter.recovery > 0) fighter.recovery--;
  else if (fighter.stance === 'stand') {
    const x = fighter.x + WALK * Math.sign(input.vector('move').x);
    fighter.x = Math.min(Math.max(x, BODY / 2), WIDTH - BODY / 2);
  }
}

function moveShots(world: World): void {
  world.shots = world.shots.filter((shot) => {
    const target = world.fighters[shot.target];
    shot.x += shot.speed;
    const hasHit = Math.abs(shot.x - target.x) < BODY / 2;
    if (hasHit) hit(target, shot.move);
    return !hasHit && shot.x > 0 && shot.x < WIDTH;
  });
}

/** It asks only for `player(n)`, so it also runs online. */
export function step(world: World, state: PlayersReader<Action>): World {
  const { fighters } = world;
  if (fighters.some(({ health }) => health === 0))
    return ++world.ticksSinceKnockout < ROUND_END_TICKS ? world : start();
  fighters.forEach((fighter, index) => {
    // The fighters can walk past each other.
    const gap = fighters[1 - index].x - fighter.x;
    if (gap !== 0) fighter.facing = gap > 0 ? 'right' : 'left';
    takeStance(fighter, state.player(index + 1));
  });
  fighters.forEach((_, index) => act(world, index, state.player(index + 1)));
  moveShots(world);
  return world;
}

export const clone = (world: World): World => structuredClone(world);
