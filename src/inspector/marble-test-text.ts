import { literal, templateBody } from '../../marbles/code-text.js';
import { laneLabel } from '../../marbles/diagram/layout.js';
import { drawDiagram } from '../../marbles/print-diagram.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { TimedEvent } from '../core/events/recording.js';
import { printable } from '../core/support/result.js';
import { skip, type Excerpt } from './history.js';
import { ShadowStack, type LayerView } from './layer-views.js';

interface Script {
  readonly raw: TimedEvent<RawInput>[];
  readonly actions: TimedEvent<ActionEvent>[];
  readonly switches: TimedEvent<LayerView>[];
  readonly duration: number;
}

const json = (data: unknown): string => printable(JSON.stringify(data));

/** Computed, since a plain `__proto__` would set the prototype. */
const keyOf = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : `[${literal(name)}]`);

const byName = (a: LayerView, b: LayerView): number => (a.name < b.name ? -1 : 1);

const definitionsOf = (layers: readonly LayerView[]): string =>
  json(layers.map((layer) => ({ ...layer, isActive: false })).sort(byName));

/** A test has one set of bindings, so it starts after their last change. */
function sinceLastDefinition(excerpt: Excerpt): Excerpt {
  let known = definitionsOf(excerpt.layers);
  let count = 0;
  excerpt.happenings.forEach((happening, index) => {
    if ('event' in happening || definitionsOf(happening.layers) === known) return;
    known = definitionsOf(happening.layers);
    count = index + 1;
  });
  return skip(excerpt, count);
}

/** Plays the excerpt afresh. A layer's switch gets a millisecond of its own, which keeps the order. */
function scriptOf({ layers, held, happenings }: Excerpt, threshold: ThresholdOptions): Script {
  const script: Omit<Script, 'duration'> = { raw: [], actions: [], switches: [] };
  let time = 0;
  const stack = new ShadowStack(threshold, (event) => script.actions.push({ time, event }));
  let current = layers.map((layer) => ({ ...layer, isActive: false }));
  const switchTo = (views: readonly LayerView[]): void => {
    for (const view of [...views].reverse()) {
      if (current.find(({ name }) => name === view.name)?.isActive === view.isActive) continue;
      script.switches.push({ time: ++time, event: view });
      current = [view, ...current.filter(({ name }) => name !== view.name)];
      stack.follow(current);
    }
    time++;
  };
  const send = (event: RawInput): void => {
    script.raw.push({ time, event });
    stack.input(event);
  };
  switchTo(layers);
  held.forEach(send);
  const start = (happenings.at(0)?.time ?? 0) - time - 1;
  for (const happening of happenings) {
    time = Math.max(time, Math.round(happening.time - start));
    if ('event' in happening) send(happening.event);
    else switchTo(happening.layers);
  }
  return { ...script, duration: time + 1 };
}

function operatorsOf(
  { map = {}, suppressSubsets }: LayerView,
  threshold: ThresholdOptions,
): string {
  const actions = Object.entries(map).map(([action, all]) => `${keyOf(action)}: ${json(all)}`);
  const options = suppressSubsets ? '' : ', { suppressSubsets: false }';
  const points = Object.keys(threshold).length > 0 ? json(threshold) : '';
  return `bind(inputMap({ ${actions.join(', ')} })${options}), threshold(${points})`;
}

function layerCode(layer: LayerView, threshold: ThresholdOptions): string {
  const { name, priority, claims, observes, resume } = layer;
  const fields = [
    `priority: ${priority}`,
    `active: raw$.layer(${literal(name)})`,
    ...(claims ? [`claims: ${json(claims)}`] : []),
    ...(observes ? ['observes: true'] : []),
    ...(resume ? [`resume: ${json(resume)}`] : []),
    `through: pipe(${operatorsOf(layer, threshold)})`,
  ];
  return `      ${keyOf(name)}: {\n${fields.map((field) => `        ${field},\n`).join('')}      },\n`;
}

function testOf(excerpt: Excerpt, threshold: ThresholdOptions): string {
  const { layers, happenings } = excerpt;
  const { raw, actions, switches, duration } = scriptOf(excerpt, threshold);
  const [only] = layers;
  const hasSwitches = happenings.some((happening) => 'layers' in happening);
  const isPlain = layers.length === 1 && only.isActive && !only.claims && !hasSwitches;
  const layerRows = (isPlain ? [] : layers).map(({ name }) => ({
    label: laneLabel(`layer.${name}`),
    marks: switches
      .filter(({ event }) => event.name === name)
      .map(({ time, event }) => ({
        time,
        symbol: event.isActive ? 'p' : 'r',
        isDown: event.isActive,
      })),
  }));
  const header = { startup: new Uint8Array(), duration };
  const operators = isPlain
    ? operatorsOf(only, threshold)
    : `priorityMerge({\n${layers.map((layer) => layerCode(layer, threshold)).join('')}    })`;
  return `import { bind, inputMap, ${isPlain ? '' : 'priorityMerge, '}threshold } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
${isPlain ? '' : "import { pipe } from 'rxjs';\n"}import { it } from 'vitest';

it('turns this input into these actions', () => {
  marbleTest(({ raw, expectLanes }) => {
    const raw$ = raw(\`
${templateBody(drawDiagram({ ...header, events: raw }, layerRows), '      ')}
    \`);
    // The bindings as they were. Put your game's own pipeline in their place.
    const action$ = raw$.pipe(${operators});
    expectLanes(action$).toBe(\`
${templateBody(drawDiagram({ ...header, events: actions }, []), '      ')}
    \`);
  });
});
`;
}

/** A vitest file that passes as it stands. Input too rich for a diagram loses its older part. */
export function marbleTestText(given: Excerpt, threshold: ThresholdOptions): string {
  let excerpt = sinceLastDefinition(given);
  for (;;) {
    try {
      return testOf(excerpt, threshold);
    } catch (error) {
      if (!(error instanceof RangeError) || excerpt.happenings.length === 0) throw error;
      excerpt = skip(excerpt, Math.ceil(excerpt.happenings.length / 4));
    }
  }
}
