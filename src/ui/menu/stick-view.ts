import type { RawInput } from '../../core/events/events.js';
import type { Heading } from '../navigation/neighbour.js';
import { svgElement } from '../element.js';

const EDGES: Record<Heading, string> = {
  up: 'M-.6-.8A1 1 0 0 1 .6-.8',
  down: 'M-.6 .8A1 1 0 0 0 .6 .8',
  left: 'M-.8-.6A1 1 0 0 0-.8 .6',
  right: 'M.8-.6A1 1 0 0 1 .8 .6',
};

/** A stick's circle, with a dot where the stick now is. A trigger or an axis moves the dot sideways. */
export class StickView {
  private readonly zone = svgElement('circle', { class: 'mp-zone', r: 0 });
  private readonly dot = svgElement('circle', { class: 'mp-dot', r: 0.1 });
  readonly node = svgElement(
    'svg',
    { class: 'mp-stick', viewBox: '-1.2 -1.2 2.4 2.4', 'aria-hidden': 'true' },
    svgElement('path', { class: 'mp-ring', d: 'M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0H1M0-1V1' }),
    this.zone,
    this.dot,
  );
  private radius = 0;
  private distance = 0;

  show({ value, x = value, y = 0 }: RawInput): void {
    this.distance = Math.sqrt(x * x + y * y);
    // A square gate reaches past the circle.
    const scale = Math.max(this.distance, 1);
    this.dot.setAttribute('cx', String(x / scale));
    this.dot.setAttribute('cy', String(y / scale));
    this.setDeadZone(this.radius);
  }

  /** The dot is lit outside it, where the game would move. */
  setDeadZone(radius: number): void {
    this.radius = radius;
    this.zone.setAttribute('r', String(radius));
    this.dot.classList.toggle('mp-lit', this.distance > radius);
  }

  markReached(edge: Heading): void {
    this.dot.before(svgElement('path', { class: 'mp-edge', d: EDGES[edge] }));
  }
}
