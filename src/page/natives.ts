/** The browser's own functions, kept from before the stand-ins took their places. */
export class Natives {
  readonly setTimeout: (task: () => void, ms: number) => number = window.setTimeout.bind(window);
  readonly clearTimeout = window.clearTimeout.bind(window);
  readonly requestFrame = window.requestAnimationFrame.bind(window);
  readonly now = performance.now.bind(performance);
  readonly fetch = window.fetch.bind(window);
  readonly hasFocus = document.hasFocus.bind(document);
  readonly dispatch = unbound<[Event], boolean>(EventTarget.prototype, 'dispatchEvent');
  readonly listen = unbound<Parameters<EventTarget['addEventListener']>, void>(
    EventTarget.prototype,
    'addEventListener',
  );
  readonly bodyOf = unbound<[], Promise<ArrayBuffer>>(Response.prototype, 'arrayBuffer');
  private readonly channel = new MessageChannel();
  private readonly tasks: (() => void)[] = [];
  private readonly send = this.channel.port2.postMessage.bind(this.channel.port2);

  constructor() {
    this.channel.port1.onmessage = (): void => this.tasks.shift()!();
  }

  /** Runs `task` as a task of its own. Unlike a timer it has no least delay, in a hidden tab either. */
  post(task: () => void): void {
    this.tasks.push(task);
    this.send(0);
  }

  /** Resolves after `ms` of real time. */
  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.setTimeout(resolve, ms));
  }

  /** Resolves in a later task, by when the page's promises have run. */
  nextTask(): Promise<void> {
    return new Promise((resolve) => this.post(resolve));
  }
}

function unbound<Args extends unknown[], Result>(
  prototype: object,
  key: string,
): (self: object, ...args: Args) => Result {
  const method = Reflect.get(prototype, key) as (...args: Args) => Result;
  return (self, ...args) => method.apply(self, args);
}
