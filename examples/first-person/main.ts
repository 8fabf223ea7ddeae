// The game steps at 60, while the camera turns at every frame of any display.
import { analog, createController, inputMap, mouseLook, unseenMotion, vector } from 'marblepad';

const canvas = document.querySelector('canvas')!;
const slider = document.querySelector('input')!;
const pen = canvas.getContext('2d')!;

const mapNow = () =>
  inputMap({
    walk: vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    look: analog('MouseMove', { scale: slider.valueAsNumber / 1000 }),
    shoot: 'MouseLeft',
  });
const controller = createController(mapNow(), {
  element: document.querySelector<HTMLElement>('#game')!,
  devices: mouseLook(canvas, { unadjustedMovement: true }),
});
slider.onchange = () => controller.setMap('game', mapNow());

const player = { x: 0, z: 0, yaw: 0, shots: 0 };
const posts = [-9, -3, 3, 9].flatMap((x) => [-12, -6, 6, 12].map((z) => ({ x, z })));

controller.onTick((input) => {
  const { x, y } = input.vector('walk');
  player.yaw += input.delta('look').x;
  player.x += 0.1 * (x * Math.cos(player.yaw) - y * Math.sin(player.yaw));
  player.z -= 0.1 * (x * Math.sin(player.yaw) + y * Math.cos(player.yaw));
  if (input.justPressed('shoot')) player.shots++;
});

controller.run(() => {
  const yaw = player.yaw + unseenMotion(controller, 'look').x;
  pen.fillStyle = '#131833';
  pen.fillRect(0, 0, 640, 180);
  pen.fillStyle = '#28305c';
  pen.fillRect(0, 180, 640, 180);
  pen.fillStyle = '#4cc9ff';
  for (const post of posts) {
    const [x, z] = [post.x - player.x, post.z - player.z];
    const size = 400 / (x * Math.sin(yaw) + z * Math.cos(yaw));
    const left = 320 + (x * Math.cos(yaw) - z * Math.sin(yaw) - 0.2) * size;
    if (size > 0) pen.fillRect(left, 180 - size, 0.4 * size, 2 * size);
  }
  pen.fillStyle = 'white';
  pen.fillRect(318, 178, 4, 4);
  const heading = Math.round((yaw * 180) / Math.PI);
  document.querySelector('output')!.value =
    `${player.shots} shots, ${heading}°, ${Math.round(player.z)} m`;
});
