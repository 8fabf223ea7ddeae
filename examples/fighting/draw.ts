import { BODY, forwardOf, REACH, WIDTH, type Fighter, type World } from './game.js';

const [HEIGHT, FLOOR] = [260, 220];
const COLOURS = ['#4cc9ff', '#ff6fae'];

function drawFighter(pen: CanvasRenderingContext2D, fighter: Fighter, colour: string): void {
  const { x, stance, health, recovery, lastMove } = fighter;
  const height = health === 0 ? 24 : stance === 'crouch' ? 64 : 104;
  const [top, forward] = [FLOOR - height, forwardOf(fighter)];
  const shape = (left: number, y: number, width: number, tall: number): void => {
    pen.beginPath();
    pen.roundRect(left, y, width, tall, 12);
    pen.fill();
  };
  pen.fillStyle = colour;
  shape(x - BODY / 2, top, BODY, height);
  if (recovery > 6) shape(x, top + 34, forward * (lastMove === 'jab' ? REACH - BODY / 2 : 40), 18);
  pen.fillStyle = '#131833';
  shape(x + forward * 12 - 4, top + 12, 8, 8);
  if (stance !== 'guard' && stance !== 'parry') return;
  pen.fillStyle = stance === 'parry' ? '#ffffff' : '#8d96c9';
  shape(x + forward * 34 - 4, top - 4, 8, height);
}

export function draw(pen: CanvasRenderingContext2D, { fighters, shots }: World): void {
  pen.fillStyle = '#131833';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = '#2a3160';
  pen.fillRect(0, FLOOR, WIDTH, HEIGHT - FLOOR);
  fighters.forEach((fighter, index) => drawFighter(pen, fighter, COLOURS[index]));
  for (const { x, move } of shots) {
    pen.fillStyle = move === 'fireball' ? '#ffb454' : '#7ee2a8';
    pen.beginPath();
    pen.ellipse(x, FLOOR - 62, 14, move === 'fireball' ? 14 : 30, 0, 0, 2 * Math.PI);
    pen.fill();
  }
}
