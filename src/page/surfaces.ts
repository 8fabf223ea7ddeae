import { pageEvent } from './page-events.js';
import type { PageRun } from './page-run.js';

/** A surface that has started blank in this many frames in a row is taken to be redrawn in each. */
const STREAK = 4;

/** A canvas's drawing buffer, or a framebuffer. */
interface Surface {
  /** The last frame in which it started blank. */
  frame: number;
  streak: number;
  /** The browser clears it after each frame. */
  readonly isVolatile: boolean;
}

/**
 * Decides which WebGL drawing a fast replay may skip: that on a surface which the next frame draws anew.
 * Only hindsight tells the last frame of such a streak, or that its pixels were read, so the tape notes those.
 */
export class Surfaces {
  private readonly surfaces = new WeakMap<object, Surface>();
  private readonly bound = new WeakMap<object, object | null>();
  private readonly canvases = new WeakSet<object>();
  private readonly onStreak = new Set<Surface>();
  private kept = -1;

  constructor(private readonly page: PageRun) {
    page.checks.subscribe(() => {
      for (const surface of this.onStreak)
        if (surface.frame < page.frames && this.onStreak.delete(surface)) this.keep(surface.frame);
    });
  }

  isCanvas(given: unknown): boolean {
    return this.canvases.has(given as object);
  }

  bind(gl: WebGLRenderingContext, framebuffer: object | null): void {
    this.bound.set(gl, framebuffer);
  }

  clear(gl: WebGLRenderingContext): void {
    // An atlas is cleared piece by piece.
    const isPartial = !!this.bound.get(gl) && gl.isEnabled(gl.SCISSOR_TEST);
    if (!isPartial) this.startBlank(this.surfaceOf(gl));
  }

  needsDrawing(gl: WebGLRenderingContext): boolean {
    const { replay, frames } = this.page;
    const surface = this.surfaceOf(gl);
    if (surface.isVolatile) this.startBlank(surface);
    return !replay || replay.paints || surface.frame !== frames || surface.streak < STREAK;
  }

  /** Notes that a replay has to paint this frame. */
  keep(frame = this.page.frames): void {
    if (frame !== this.kept) this.page.write(pageEvent('Paint', { frame }));
    this.kept = frame;
  }

  private startBlank(surface: Surface): void {
    const { frames } = this.page;
    if (surface.frame === frames) return;
    surface.streak = surface.frame === frames - 1 ? surface.streak + 1 : 1;
    surface.frame = frames;
    if (surface.streak >= STREAK) this.onStreak.add(surface);
  }

  private surfaceOf(gl: WebGLRenderingContext): Surface {
    const key = this.bound.get(gl) ?? gl;
    let surface = this.surfaces.get(key);
    if (surface) return surface;
    const isVolatile = key === gl && !gl.getContextAttributes()?.preserveDrawingBuffer;
    this.surfaces.set(key, (surface = { frame: -2, streak: 0, isVolatile }));
    this.canvases.add(gl.canvas);
    return surface;
  }
}
