import { BehaviorSubject, merge, Subscription, type Observable } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import type { RawInput } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { mapOfClaims, type FixedClaim } from '../core/layers/claim-set.js';
import { staged } from '../streams/stage.js';
import { watchClaims, type Claim } from '../streams/watch-claims.js';
import { pageDevices, type DeviceOptions } from './page-devices.js';

/** A `Worker`, a `MessagePort`, or a worker's own `self`. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  removeEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
  start?(): void;
}

/** Either side may start first, so the page's `offer` is answered as the worker's start would be. */
type Message =
  | { readonly type: 'offer' | 'listen' | 'stop' }
  | { readonly type: 'used'; readonly claims: readonly FixedClaim[] }
  | { readonly type: 'input'; readonly event: RawInput };

/** Our messages are under this key, so that the game's own can share the port. */
const post = (port: Port, message: Message): void => port.postMessage({ marblepad: message });

function onMessage(owner: Subscription, port: Port, handle: (message: Message) => void): void {
  const listener = ({ data }: MessageEvent<{ marblepad?: Message } | null>): void => {
    if (data?.marblepad) handle(data.marblepad);
  };
  port.addEventListener('message', listener);
  owner.add(() => port.removeEventListener('message', listener));
  port.start?.();
}

export interface ForwardOptions extends DeviceOptions {
  /** Adds to, changes or replaces the input of the keyboard, the mouse, fingers and the pads. */
  readonly devices?: (builtIn$: Observable<RawInput>) => Observable<RawInput>;
}

/**
 * On the page: sends the input of the keyboard, the mouse, fingers and the pads to a game in a worker,
 * and prevents the browser's defaults for what that game says it uses. Unsubscribe to stop.
 */
export function forwardInput(worker: Port, options: ForwardOptions = {}): Subscription {
  const lifetime = new Subscription();
  const used$ = new BehaviorSubject<InputMap>({});

  const holdings = new Holdings<RawInput>();
  let forwarding: Subscription | undefined;
  const stop = (): void => {
    forwarding?.unsubscribe();
    for (const event of holdings.cancellations('unplug')) forward(event);
  };
  const forward = (event: RawInput): void => {
    holdings.track(event);
    post(worker, { type: 'input', event });
  };
  onMessage(lifetime, worker, (message) => {
    if (message.type === 'used') used$.next(mapOfClaims(message.claims));
    else if (message.type === 'stop') stop();
    else if (message.type === 'listen' && (!forwarding || forwarding.closed)) {
      // The devices start only now, so that the listener gets each pad's `PadConnected`.
      forwarding = merge(...pageDevices(options, used$, options.devices)).subscribe(forward);
    }
  });
  lifetime.add(stop);
  post(worker, { type: 'offer' });
  return lifetime;
}

export interface ForwardedOptions {
  /** Maps, streams of maps and controls whose defaults the page must prevent. Default: none. */
  readonly preventDefault?: readonly Claim[];
  /** Default: the worker's own. */
  readonly port?: Port;
}

/** In a worker: the input that `forwardInput` sends from the page, for one subscriber at a time. */
export function forwardedInput({
  preventDefault = [],
  port,
}: ForwardedOptions = {}): Observable<RawInput> {
  return staged<RawInput>((stage) => {
    const page = port ?? globalThis;
    let claims: readonly FixedClaim[] = [];
    const postClaims = (): void => post(page, { type: 'used', claims });
    onMessage(stage.out, page, (message) => {
      if (message.type === 'input') stage.out.next(message.event);
      else if (message.type === 'offer') {
        postClaims();
        post(page, { type: 'listen' });
      }
    });
    watchClaims(preventDefault, stage.follow.bind(stage), (current) => {
      claims = current;
      postClaims();
    });
    post(page, { type: 'listen' });
    stage.out.add(() => post(page, { type: 'stop' }));
  });
}
