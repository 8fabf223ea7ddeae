import { Observable } from 'rxjs';

/** Emits each animation frame's timestamp. Where there are no frames, as in Node, it is silent. */
export function displayFrames(): Observable<number> {
  return new Observable<number>((subscriber) => {
    if (typeof requestAnimationFrame !== 'function') return;
    const onFrame = (time: number): void => {
      request = requestAnimationFrame(onFrame);
      subscriber.next(time);
    };
    let request = requestAnimationFrame(onFrame);
    return (): void => cancelAnimationFrame(request);
  });
}
