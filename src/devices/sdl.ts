import { Observable, type Subscription } from 'rxjs';
import type { NodeSdlEvent } from '../core/hardware/node-sdl.js';

/** A window, a controller or a module of @kmamal/sdl. Its listeners for `'*'` get a type and an event. */
export interface SdlEmitter {
  on(type: never, listener: never): unknown;
  off(type: never, listener: never): unknown;
}

/** `sdl.controller`. */
export interface SdlControllers<Pad> extends SdlEmitter {
  readonly devices: readonly Pad[];
  openDevice(device: Pad): SdlEmitter & { readonly closed: boolean; close(): void };
}

function listenToAll(
  owner: Subscription,
  emitter: SdlEmitter,
  handle: (event: NodeSdlEvent) => void,
): void {
  const listener = (type: string, event?: object): void =>
    handle({ ...event, type } as NodeSdlEvent);
  emitter.on('*' as never, listener as never);
  owner.add(() => emitter.off('*' as never, listener as never));
}

/** The events of an @kmamal/sdl window and of every controller, which it opens, for `fromSdl` and `sdlQuit`. */
export function sdlEvents<Pad extends { readonly id: number; readonly name?: string | null }>(
  window: SdlEmitter,
  controllers?: SdlControllers<Pad>,
): Observable<NodeSdlEvent> {
  return new Observable<NodeSdlEvent>((subscriber) => {
    listenToAll(subscriber, window, (event) => subscriber.next(event));
    if (!controllers) return;
    const opened = new Set<number>();
    const open = (pad: Pad): void => {
      // The package changes its device objects in place as others come and go.
      const device = { id: pad.id, name: pad.name };
      if (opened.has(device.id)) return;
      opened.add(device.id);
      const instance = controllers.openDevice(pad);
      subscriber.next({ type: 'deviceAdd', device });
      listenToAll(subscriber, instance, (event) => {
        if (event.type !== 'close')
          return subscriber.next({ ...event, which: device.id } as NodeSdlEvent);
        subscriber.next({ type: 'deviceRemove', device });
        // The package announces no pad that takes this one's place within the same poll.
        queueMicrotask(openAll);
      });
      subscriber.add(() => instance.closed || instance.close());
    };
    // Its own `deviceAdd` and `deviceRemove` identify a pad by its index, and can name the wrong pad.
    const openAll = (): void => {
      try {
        if (!subscriber.closed) [...controllers.devices].forEach(open);
      } catch (error) {
        subscriber.error(error);
      }
    };
    listenToAll(subscriber, controllers, openAll);
    openAll();
  });
}
