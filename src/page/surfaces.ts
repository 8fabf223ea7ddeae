import { pageEvent } from './page-events.js';
import type { PageRun } from './page-run.js';

/** A surface that has started blank in this many frames in a row is taken to be redrawn in each. */
const STREAK = 4;

interface Surface {
  /** The last frame in which it started blank. */
  frame: number;
  streak: number;
  /** The page uses its pixels, so nothing on it is skipped again. */
  isRead: boolean;
}

/**
 * Decides which drawing a fast replay may skip: that on a canvas or a framebuffer which the next frame
 * draws anew. Only hindsight tells the last frame of such a streak, or that its pixels were read, so the
 * tape notes those frames.
 */
export class Surfaces {
  private readonly surfaces = new WeakMap<object, Surface>();
  private readonly onStreak = new Set<Surface>();

  constructor(private readonly page: PageRun) {
    page.checks.subscribe(() => {
      for (const surface of this.onStreak) if (surface.frame < page.frames) this.endStreak(surface);
    });
  }

  startBlank(canvas: object): void {
    const { frames } = this.page;
    let surface = this.surfaces.get(canvas);
    if (!surface) this.surfaces.set(canvas, (surface = { frame: -2, streak: 0, isRead: false }));
    if (surface.frame === frames || surface.isRead) return;
    surface.streak = surface.frame === frames - 1 ? surface.streak + 1 : 1;
    surface.frame = frames;
    if (surface.streak >= STREAK) this.onStreak.add(surface);
  }

  needsDrawing(canvas: object): boolean {
    const { replay, frames } = this.page;
    if (!replay || replay.paints) return true;
    const surface = this.surfaces.get(canvas);
    return !surface || surface.frame !== frames || !this.onStreak.has(surface);
  }

  /** Takes any image, and ignores one that is not a surface. */
  read(image: unknown): void {
    const surface = this.surfaces.get(image as object);
    if (!surface) return;
    surface.isRead = true;
    this.endStreak(surface);
  }

  private endStreak(surface: Surface): void {
    if (this.onStreak.delete(surface))
      this.page.write(pageEvent('Paint', { frame: surface.frame }));
  }
}
