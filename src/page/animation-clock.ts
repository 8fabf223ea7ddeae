import type { PageRun } from './page-run.js';
import { patchGetter, watchMethod } from './patch.js';

export const endOf = ({ effect }: Animation): number => Number(effect?.getComputedTiming().endTime);

/** In a replay, moves CSS and Web animations on the page's time. On real time a fast replay would leave them behind. */
export class AnimationClock {
  /** Each with its own rate. A rate of 0 stops it, and unlike `pause` leaves `animation-play-state` in charge. */
  private readonly held = new Map<Animation, number>();
  private time = 0;

  constructor(private readonly page: PageRun) {
    page.checks.subscribe(() => this.advance());
    page.handOvers.subscribe(() => this.held.forEach((_, animation) => this.release(animation)));
    patchGetter<Animation>(
      Animation.prototype,
      'playbackRate',
      (animation, real) => real() || (this.held.get(animation) ?? 0),
    );
    for (const key of ['finish', 'reverse', 'play', 'updatePlaybackRate'])
      watchMethod<Animation>(Animation.prototype, key, (animation) => this.release(animation));
  }

  seek(animation: Animation, time: number): void {
    const rate = animation.playbackRate;
    // It must get its rate back before it reaches its end, or it keeps its real start time and runs again.
    if (rate > 0 ? time >= endOf(animation) : rate < 0 && time <= 0) return animation.finish();
    this.held.set(animation, rate);
    animation.playbackRate = 0;
    animation.currentTime = time;
  }

  private release(animation: Animation): void {
    if (!this.held.has(animation)) return;
    const rate = animation.playbackRate;
    this.held.delete(animation);
    animation.playbackRate = rate;
  }

  private advance(): void {
    const { replay, time } = this.page;
    const elapsed = time.earliest - this.time;
    this.time = time.earliest;
    if (!replay) return;
    for (const animation of this.held.keys())
      if (animation.playState === 'idle') this.release(animation);
    for (const animation of document.getAnimations()) {
      if (animation.playState !== 'running' || animation.timeline !== document.timeline) continue;
      // A new one began at some time since the last frame, and is counted from now.
      const step = this.held.has(animation) ? elapsed * animation.playbackRate : 0;
      this.seek(animation, Number(animation.currentTime) + step);
    }
  }
}
