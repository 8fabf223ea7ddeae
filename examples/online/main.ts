import { createController, inputMap, stick, vector } from 'marblepad';
import { inspectController } from 'marblepad/inspector';
import { JoinError, reliableChannel, rollback, spectate, worsened, type Link } from 'marblepad/net';
import {
  asyncScheduler as scheduler,
  fromEvent,
  map,
  of,
  repeat,
  retry,
  takeUntil,
  tap,
  throwError,
} from 'rxjs';
import { connect, type Room } from './connect.js';
import { codec, game, menu, type Kind } from './game.js';
import { addLine, byId, draw, NAMES, setText, tell, type Output } from './view.js';

// Session storage outlasts a reload, and each tab has its own.
const token = (sessionStorage.token ??= crypto.randomUUID()) as string;
const showError = ({ message }: Error): void => setText('status', message);

function withSliders(perfect: Link): Link {
  const link = worsened(perfect, scheduler);
  const [lag, loss] = [byId<HTMLInputElement>('lag'), byId<HTMLInputElement>('loss')];
  const worsen = (): void =>
    link.set({ latency: lag.valueAsNumber, loss: loss.valueAsNumber / 100 });
  (lag.oninput = loss.oninput = worsen)();
  return link;
}

function chat(link: Link, seat: number): void {
  const form = byId<HTMLFormElement>('say');
  const said$ = fromEvent(form, 'submit').pipe(
    tap((event) => event.preventDefault()),
    map(() => byId<HTMLInputElement>('words').value),
    tap((text) => addLine('chat', `You: ${text}`)),
    tap(() => form.reset()),
  );
  said$
    .pipe(reliableChannel({ link, scheduler, name: 'chat' }))
    .subscribe((text) => addLine('chat', `${NAMES[1 - seat]}: ${text}`));
}

function play({ seat, link, spectator$ }: Room): void {
  const controller = createController(
    inputMap({
      move: [
        vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
        stick('PadLeftStick'),
      ],
      dash: ['Space', 'PadSouth'],
    }),
  );
  let latest: Output | undefined;

  function showLobby(isShown: boolean): void {
    if (isShown) delete sessionStorage.kind;
    byId('lobby').hidden = !isShown;
    byId('pause').hidden = isShown;
  }

  function startMatch(kind: Kind): void {
    sessionStorage.kind = kind;
    showLobby(false);
    const match = rollback(game, {
      codec,
      seats: seat === 0 ? ['local', link] : [link, 'local'],
      scheduler,
      hello: kind,
      spectators: spectator$,
      rejoinWithin: 30_000,
      secret: token,
    });
    const mayRetry = (error: unknown): boolean =>
      error instanceof JoinError && ['left-behind', 'host-gone'].includes(error.reason);
    controller.state$
      .pipe(
        match,
        retry({
          delay: (error: unknown) => (mayRetry(error) ? of(0) : throwError(() => error)),
        }),
        tap({ complete: () => showLobby(true), error: () => showLobby(true) }),
        takeUntil(fromEvent(window, 'pagehide')),
      )
      .subscribe({ next: (output) => tell((latest = output)), error: showError });
  }

  for (const kind of ['glass', 'steel'] as const) byId(kind).onclick = (): void => startMatch(kind);
  byId('pause').onclick = (): void => {
    menu.send(controller, latest?.world?.pausedBy === null ? 'pause' : 'resume');
    // Otherwise Space would press the button again.
    byId('pause').blur();
  };
  byId('player').hidden = false;
  setText('role', `You are ${NAMES[seat]}.`);
  setText('status', 'Pick a marble, and open this address in a second window.');
  if (sessionStorage.kind) startMatch(sessionStorage.kind as Kind);
  chat(link, seat);
  inspectController(controller, { container: byId('inspector'), match: () => latest });
  controller.run(() => draw(latest?.world));
}

function watch(link: Link): void {
  setText('role', 'You are watching.');
  setText('status', 'Waiting for a match.');
  spectate(game, { codec, link, scheduler })
    .pipe(repeat())
    .subscribe({
      next(output) {
        tell(output);
        draw(output.world);
      },
      error: showError,
    });
}

draw(undefined);
connect(location.search, token)
  .then((room) => {
    const link = withSliders(room.link);
    if (room.seat < 0) watch(link);
    else play({ ...room, link });
  })
  .catch(showError);
