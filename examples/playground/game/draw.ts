import type { Vector } from 'marblepad';
import { MARBLE_RADIUS, SIZE, type Bumper, type Marble, type World } from './world.js';

type Pen = CanvasRenderingContext2D;

export const PLAYER_COLOURS = ['#4cc9ff', '#ff6fae', '#7ee2a8', '#ff9f5a'];
const GOLD = '#ffd166';

function circle(pen: Pen, { x, y }: Vector, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function glow(pen: Pen, at: Vector, radius: number, colour: string): void {
  const light = pen.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  light.addColorStop(0, `${colour}55`);
  light.addColorStop(1, `${colour}00`);
  pen.fillStyle = light;
  circle(pen, at, radius);
  pen.fill();
}

function drawFloor(pen: Pen): void {
  pen.fillStyle = '#131833';
  pen.fillRect(0, 0, SIZE, SIZE);
  pen.fillStyle = '#1e2549';
  for (let at = 60; at < SIZE; at += 60) {
    pen.fillRect(at - 1, 0, 2, SIZE);
    pen.fillRect(0, at - 1, SIZE, 2);
  }
}

function drawBumper(pen: Pen, bumper: Bumper, tick: number): void {
  const flash = Math.max(1 - (tick - bumper.hitAt) / 14, 0);
  glow(pen, bumper, bumper.radius * (1.9 + flash), '#9b7bff');
  circle(pen, bumper, bumper.radius + 4 * flash);
  pen.fillStyle = '#252059';
  pen.fill();
  pen.lineWidth = 4;
  pen.strokeStyle = flash ? '#ffffff' : '#9b7bff';
  pen.stroke();
  circle(pen, bumper, bumper.radius * 0.45);
  pen.lineWidth = 2;
  pen.stroke();
}

function drawGem(pen: Pen, { gem, taken, tick }: World): void {
  const width = 11 + 4 * Math.cos(tick / 9);
  glow(pen, gem, 56, GOLD);
  for (const [side, colour] of [
    [-1, GOLD],
    [1, '#f2a93b'],
  ] as const) {
    pen.beginPath();
    pen.moveTo(gem.x, gem.y - 19);
    pen.lineTo(gem.x + side * width, gem.y);
    pen.lineTo(gem.x, gem.y + 19);
    pen.fillStyle = colour;
    pen.fill();
  }
  const age = taken ? (tick - taken.tick) / 24 : 1;
  if (!taken || age >= 1) return;
  circle(pen, taken, 16 + 70 * age);
  pen.lineWidth = 6 * (1 - age);
  pen.strokeStyle = GOLD;
  pen.stroke();
}

function drawMarble(pen: Pen, marble: Marble, colour: string): void {
  pen.fillStyle = `${colour}1c`;
  marble.trail.forEach((at, age) => {
    circle(pen, at, MARBLE_RADIUS * (1 - age / 20));
    pen.fill();
  });
  if (marble.recharge === 0) glow(pen, marble, 46, colour);
  const { x, y } = marble;
  const shine = pen.createRadialGradient(x - 6, y - 6, 1, x, y, MARBLE_RADIUS);
  shine.addColorStop(0, '#ffffff');
  shine.addColorStop(0.7, colour);
  pen.fillStyle = shine;
  circle(pen, marble, MARBLE_RADIUS);
  pen.fill();
}

export function draw(canvas: HTMLCanvasElement, world: World, ghost?: World): void {
  const pen = canvas.getContext('2d')!;
  pen.setTransform(canvas.width / SIZE, 0, 0, canvas.height / SIZE, 0, 0);
  drawFloor(pen);
  for (const bumper of world.bumpers) drawBumper(pen, bumper, world.tick);
  drawGem(pen, world);
  pen.globalAlpha = 0.4;
  for (const marble of ghost?.marbles ?? []) drawMarble(pen, marble, '#dfe6ff');
  pen.globalAlpha = 1;
  for (const marble of world.marbles) drawMarble(pen, marble, PLAYER_COLOURS[marble.player - 1]);
}
