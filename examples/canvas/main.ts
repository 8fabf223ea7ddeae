// The plain pipe, on a clock that animation frames drive.
import { actionState, bind, driveClock, GameClock, gamepads, inputMap, keyboard } from 'marblepad';
import { mouse, stick, threshold, ticks, vector } from 'marblepad';
import { merge } from 'rxjs';

const map = inputMap({
  move: [vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }), stick('PadLeftStick')],
  grow: ['Space', 'PadSouth', 'MouseLeft'],
});

const canvas = document.querySelector('canvas')!;
const pen = canvas.getContext('2d')!;
const ball = { x: 240, y: 160 };
document.querySelector('button')!.onclick = () => Object.assign(ball, { x: 240, y: 160 });
const clock = new GameClock();

merge(
  keyboard({ preventDefault: [map] }),
  mouse({ target: canvas }),
  gamepads({ poll: clock.advancing$ }),
)
  .pipe(bind(map), threshold(), actionState(ticks(60, clock)))
  .subscribe((input) => {
    ball.x = Math.min(Math.max(ball.x + 3 * input.vector('move').x, 32), 448);
    ball.y = Math.min(Math.max(ball.y + 3 * input.vector('move').y, 32), 288);
    pen.fillStyle = '#131833';
    pen.fillRect(0, 0, 480, 320);
    pen.fillStyle = '#4cc9ff';
    pen.beginPath();
    pen.arc(ball.x, ball.y, input.pressed('grow') ? 32 : 16, 0, 2 * Math.PI);
    pen.fill();
  });

driveClock(clock);
