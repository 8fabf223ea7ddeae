import type { RawInput } from '../../core/events/events.js';
import { messageOf } from '../../core/support/result.js';
import type { Answer, Answers } from '../answers.js';
import type { Lanes } from '../lanes.js';
import type { LayerView } from '../layer-views.js';
import { deadZoneOf, drawLane, drawStick } from './charts.js';
import { matchRows, type MatchFigures } from './match-rows.js';
import { element } from '../../ui/element.js';
import { COLOURS, STYLES } from './styles.js';

/** What the panel shows. */
export interface Picture {
  /** How many ms the lanes cover. */
  readonly span: number;
  /** Highest first. */
  readonly layers: readonly LayerView[];
  readonly controls: Lanes;
  readonly actions: Lanes;
  readonly sticks: ReadonlyMap<string, RawInput>;
  readonly answers: Answers;
}

/** A titled list that reuses the element of each key that stays. */
class Section<Key> {
  readonly node: HTMLElement;
  private readonly list = element('div', {});
  private shown = new Map<Key, HTMLElement>();

  constructor(
    className: string,
    title: string,
    private readonly make: (key: Key) => HTMLElement,
  ) {
    this.node = element('section', { className }, element('h2', {}, title), this.list);
  }

  /** Returns each key with its element. */
  show(keys: Iterable<Key>): ReadonlyMap<Key, HTMLElement> {
    this.shown = new Map([...keys].map((key) => [key, this.shown.get(key) ?? this.make(key)]));
    const nodes = [...this.shown.values()];
    const { children } = this.list;
    const isSame =
      nodes.length === children.length && nodes.every((node, at) => node === children[at]);
    if (!isSame) this.list.replaceChildren(...nodes);
    return this.shown;
  }
}

const row = (name: string, content: Node | string, className = ''): HTMLElement =>
  element(
    'div',
    { className: `row ${className}` },
    element('span', { title: name }, name),
    typeof content === 'string' ? element('span', {}, content) : content,
  );

const laneRow = (name: string): HTMLElement =>
  row(name, element('canvas', { width: 400, height: 28 }));

function answerRow({ control, findings }: Answer): HTMLElement {
  const lines = findings.map(({ worked, text }) =>
    element('div', { className: worked ? 'worked' : 'failed' }, text),
  );
  return row(control, element('div', {}, ...lines));
}

function layerRow({ name, priority, isActive, claims, observes }: LayerView): HTMLElement {
  const height = priority === Number.MAX_SAFE_INTEGER ? 'top' : priority;
  const mode = observes ? 'observes' : claims ? 'claims some' : 'claims all';
  return row(name, `${height}, ${isActive ? mode : 'inactive'}`, isActive ? '' : 'inactive');
}

const stickFigure = (name: string): HTMLElement =>
  element(
    'figure',
    {},
    element('canvas', { width: 144, height: 144 }),
    element('figcaption', { title: name }, name),
    element('output', { ariaLive: 'off' }),
  );

/** A click must not move the focus to the button, or the game's Space would click it again. */
function preventFocus(event: MouseEvent): void {
  if (!(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
}

/** The overlay, in a shadow root so that its styles and the page's stay apart. */
export class Panel {
  private readonly host = document.createElement('marblepad-inspector');
  private readonly details: HTMLDetailsElement;
  private readonly answers = new Section('answers', 'What each press did', answerRow);
  private readonly controls = new Section('controls', 'Controls', laneRow);
  private readonly actions = new Section('actions', 'Actions', laneRow);
  private readonly sticks = new Section('sticks', 'Sticks and dead zones', stickFigure);
  private readonly layers = new Section('layers', 'Layers, highest first', layerRow);
  private readonly match = new Section('match', 'Online', (name: string) => row(name, ''));
  private readonly status = element('span', { role: 'status' });

  constructor(container: Element | undefined, testText: () => string) {
    const onclick = (): Promise<void> => this.copy(testText);
    const sections = [
      this.match,
      this.layers,
      this.answers,
      this.controls,
      this.actions,
      this.sticks,
    ];
    this.details = element(
      'details',
      { open: true, onmousedown: preventFocus },
      element('summary', {}, 'Input inspector'),
      element('button', { type: 'button', onclick }, 'Copy as a marble test'),
      this.status,
      ...sections.map(({ node }) => node),
    );
    const root = this.host.attachShadow({ mode: 'open' });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    root.append(this.details);
    this.host.classList.toggle('floating', !container);
    (container ?? document.body).append(this.host);
  }

  draw(picture: Picture, now: number, match?: MatchFigures): void {
    if (!this.details.open) return;
    const { span, layers, controls, actions, sticks, answers } = picture;
    const rows = match ? matchRows(match) : new Map<string, string>();
    for (const [name, node] of this.match.show(rows.keys()))
      node.lastChild!.textContent = rows.get(name)!;
    const drawLanes = (section: Section<string>, { byName }: Lanes, colour: string): void => {
      for (const [name, node] of section.show(byName.keys()))
        drawLane(node.querySelector('canvas')!, byName.get(name)!, now, span, colour);
    };
    drawLanes(this.controls, controls, COLOURS.control);
    drawLanes(this.actions, actions, COLOURS.action);
    this.answers.show(answers.list);
    this.layers.show(layers);

    const bindings = layers.flatMap(({ map = {}, isActive }) =>
      isActive ? Object.values(map).flat() : [],
    );
    for (const [name, node] of this.sticks.show(sticks.keys())) {
      const tilt = sticks.get(name)!;
      const zone = deadZoneOf(bindings, tilt.control);
      drawStick(node.querySelector('canvas')!, tilt, zone);
      const reading = tilt.value.toFixed(2);
      node.querySelector('output')!.value = zone ? `${reading} / ${zone.size}` : reading;
    }
  }

  remove(): void {
    this.host.remove();
  }

  private async copy(testText: () => string): Promise<void> {
    let value = '';
    try {
      value = testText();
      await navigator.clipboard.writeText(value);
      this.status.replaceChildren('Copied.');
    } catch (error) {
      // A page on plain HTTP has no clipboard, and then the text is shown instead.
      const text = value && element('textarea', { value, readOnly: true, ariaLabel: 'The test' });
      this.status.replaceChildren(`Not copied: ${messageOf(error)}`, text);
    }
  }
}
