import { createController, inputMap, stick, vector } from 'marblepad';
import { inspectController } from 'marblepad/inspector';
import { frameCodec, rollback, worsened, type MatchState } from 'marblepad/net';
import { asyncScheduler, fromEvent, takeUntil } from 'rxjs';
import { connect } from './connect.js';
import { game, RADIUS, RING, type World } from './game.js';

const byId = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E;
const say = (text: string): void => void (byId('status').textContent = text);
const pen = byId<HTMLCanvasElement>('ring').getContext('2d')!;

function draw({ marbles }: World): void {
  const disc = (x: number, y: number, radius: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(200 + x, 200 + y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.clearRect(0, 0, 400, 400);
  disc(0, 0, RING, '#252c59');
  marbles.forEach(({ x, y }, seat) => disc(x, y, RADIUS, seat ? '#ff6fae' : '#4cc9ff'));
  byId('score').textContent = `Blue ${marbles[1].falls}, pink ${marbles[0].falls}`;
}

async function play(): Promise<void> {
  const { link: perfect, seat } = await connect();
  const link = worsened(perfect, asyncScheduler);
  const [lag, loss] = [byId<HTMLInputElement>('lag'), byId<HTMLInputElement>('loss')];
  const worsen = (): void =>
    link.set({ latency: lag.valueAsNumber, loss: loss.valueAsNumber / 100 });
  (lag.oninput = loss.oninput = worsen)();

  const controller = createController(
    inputMap({
      move: [
        vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
        stick('PadLeftStick'),
      ],
      dash: ['Space', 'PadSouth'],
    }),
  );
  let latest: MatchState<World, string> | undefined;
  controller.state$
    .pipe(
      rollback(game, {
        codec: frameCodec({ move: 'vector', dash: 'button' }),
        seats: seat === 0 ? ['local', link] : [link, 'local'],
        scheduler: asyncScheduler,
      }),
      takeUntil(fromEvent(window, 'pagehide')),
    )
    .subscribe({
      next(match) {
        latest = match;
        for (const { type } of match.events)
          say(`You are ${seat ? 'pink' : 'blue'}. The other player: ${type}.`);
        for (const { type, effect } of match.effects)
          if (type === 'confirmed') byId('log').prepend(`${effect}\n`);
      },
      error: ({ message }: Error) => say(message),
    });
  inspectController(controller, { container: byId('inspector'), match: () => latest });
  controller.run(() => latest && draw(latest.world));
}

draw(game.start(new Uint8Array()));
play().catch(({ message }: Error) => say(message));
