import { keyOf, type Load } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import { patchClass, watchMethod } from '../patch.js';

/** A worker's message, which comes unasked. */
export const WORKER_MESSAGE = 'worker ';

/** PixiJS decodes its images in workers with scripts like these, which keep no state. */
const isImageDecoder = (script: string): boolean =>
  script.length < 4000 && script.includes('createImageBitmap');

/** Messages that the page sends to itself, as React and `setImmediate` shims do, and those of workers. */
export function takeOverMessages({ page, loads }: PageParts): void {
  const { natives } = page;
  /** For each receiver, the messages that are on their way to it. */
  const onTheWay = new WeakMap<object, Load[]>();
  const partners = new WeakMap<object, object>();

  function receive(receiver: EventTarget, loadOf: (event: MessageEvent) => Load | undefined): void {
    onTheWay.set(receiver, []);
    const hold = (event: Event): void => {
      const load = event.isTrusted && loadOf(event as MessageEvent);
      if (!load) return;
      event.stopImmediatePropagation();
      const { origin, source, ports } = event as MessageEvent;
      const copy = new MessageEvent('message', {
        data: (event as MessageEvent<unknown>).data,
        origin,
        source,
        ports: [...ports],
      });
      // This is where PixiJS's workers put a decoded image.
      page.drawCalls.label(
        receiver instanceof Worker && (copy.data as { data?: unknown } | null)?.data,
        keyOf(load),
      );
      loads.finish(load, () => receiver.dispatchEvent(copy));
    };
    natives.listen(receiver, 'message', hold, true);
  }
  const nextFor = (receiver: object): Load | undefined => onTheWay.get(receiver)!.shift();
  const send = (receiver: object | undefined): void =>
    void (receiver && onTheWay.get(receiver)!.push(loads.start('message')));

  patchClass<MessageChannel>('MessageChannel', (args, real) => {
    const channel = real(args);
    const { port1, port2 } = channel;
    partners.set(port1, port2).set(port2, port1);
    for (const port of [port1, port2]) receive(port, () => nextFor(port));
    return channel;
  });
  watchMethod(MessagePort.prototype, 'postMessage', (port) => send(partners.get(port)));

  watchMethod(window, 'postMessage', () => send(window));
  receive(window, ({ source }) => {
    if (source === window) return nextFor(window);
    page.uses('a message from another window');
    return undefined;
  });

  let workers = 0;
  patchClass<Worker>('Worker', (args, real) => {
    const url = String(args[0]);
    if (!url.startsWith('blob:')) page.uses('a Worker');
    const script = url.startsWith('blob:')
      ? natives.fetch(url).then(natives.bodyOf)
      : Promise.resolve(undefined);
    const worker = real(args);
    const name = `${WORKER_MESSAGE}${workers++}`;
    void loads
      .promise(
        'script of a worker',
        script.catch(() => undefined),
      )
      .then((bytes) => {
        if (!isImageDecoder(new TextDecoder().decode(bytes))) page.uses('a Worker');
      });
    receive(worker, () => loads.start(name));
    return worker;
  });
}
