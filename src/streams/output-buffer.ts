import type { Stage } from './stage.js';

/** The output of a stage that feeds inner pipelines, which emit while the stage is handling an event. */
export class OutputBuffer<T> {
  private readonly heldBack: T[] = [];
  /** How many outputs are held back, or −1 outside a step. */
  private count = -1;
  private openStreams: number;
  private readonly emit = (output: T): void => this.stage.out.next(output);

  /** `streams` must complete before the output does. */
  constructor(
    private readonly stage: Stage<T>,
    streams: number,
  ) {
    this.openStreams = streams;
  }

  readonly add = (output: T): void => {
    if (this.count < 0) this.stage.run(this.emit, output);
    else this.heldBack[this.count++] = output;
  };

  readonly completeOne = (): void => {
    if (--this.openStreams === 0) this.stage.run(() => this.stage.out.complete(), undefined);
  };

  /** Wraps a handler so that the outputs that it causes go out once it has finished. */
  inOneStep<V>(handle: (value: V) => void): (value: V) => void {
    return (value) => {
      this.count = 0;
      handle(value);
      const { count, heldBack } = this;
      this.count = -1;
      for (let index = 0; index < count; index++) this.stage.out.next(heldBack[index]);
    };
  }
}
