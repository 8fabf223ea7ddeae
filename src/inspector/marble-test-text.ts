import { literal, templateBody } from '../../marbles/code-text.js';
import { laneLabel } from '../../marbles/diagram/layout.js';
import { drawDiagram } from '../../marbles/print-diagram.js';
import type { ThresholdOptions } from '../core/bindings/press-points.js';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import type { TimedEvent } from '../core/events/recording.js';
import { printable } from '../core/support/result.js';
import { byBindings, shortened } from './cut-excerpt.js';
import type { Excerpt } from './history.js';
import { ShadowStack, type LayerView } from './layer-views.js';

/** A stretch of one player's input. Player 0 is the only player, or the devices without a seat. */
export interface Take {
  readonly player: number;
  readonly excerpt: Excerpt;
}

/** The body of one test. */
interface TestCode {
  readonly code: string;
  readonly hasLayers: boolean;
}

interface Script {
  readonly raw: TimedEvent<RawInput>[];
  readonly actions: TimedEvent<ActionEvent>[];
  readonly switches: TimedEvent<LayerView>[];
  readonly duration: number;
}

const json = (data: unknown): string => printable(JSON.stringify(data));

/** Computed, since a plain `__proto__` would set the prototype. */
const keyOf = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : `[${literal(name)}]`);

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

/** Undefined if the input triggers no action, since such a test would pass with any bindings. */
function testOf(excerpt: Excerpt, threshold: ThresholdOptions): TestCode | undefined {
  const { layers, happenings } = excerpt;
  const { raw, actions, switches, duration } = scriptOf(excerpt, threshold);
  if (actions.length === 0) return undefined;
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
  const code = `  marbleTest(({ raw, expectLanes }) => {
    const raw$ = raw(\`
${templateBody(drawDiagram({ ...header, events: raw }, layerRows), '      ')}
    \`);
    // The bindings as they were. Put your game's own pipeline in their place.
    const action$ = raw$.pipe(${operators});
    expectLanes(action$).toBe(\`
${templateBody(drawDiagram({ ...header, events: actions }, []), '      ')}
    \`);
  });`;
  return { code, hasLayers: !isPlain };
}

/** As `testOf`, with as much of the input as a diagram can hold. */
function fittingTestOf(given: Excerpt, threshold: ThresholdOptions): TestCode | undefined {
  for (let excerpt = given; ; excerpt = shortened(excerpt)) {
    try {
      return testOf(excerpt, threshold);
    } catch (error) {
      if (!(error instanceof RangeError) || excerpt.happenings.length === 0) throw error;
    }
  }
}

/** A vitest file that passes as it stands, with a test for each take and each set of bindings in it. */
export function marbleTestText(takes: readonly Take[], threshold: ThresholdOptions): string {
  const tests = takes.flatMap(({ player, excerpt }) =>
    byBindings(excerpt).flatMap((part) => {
      const test = fittingTestOf(part, threshold);
      return test ? { ...test, player } : [];
    }),
  );
  if (tests.length === 0)
    throw new Error('there is nothing to test, since no input has triggered an action yet.');
  const blocks = tests.map(({ code, player }, index) => {
    const part = tests.slice(0, index + 1).filter((test) => test.player === player).length;
    const whose = player ? `the input of player ${player}` : 'this input';
    const title = `turns ${whose} into these actions${part > 1 ? `, part ${part}` : ''}`;
    return `it('${title}', () => {\n${code}\n});\n`;
  });
  const hasLayers = tests.some((test) => test.hasLayers);
  return `import { bind, inputMap, ${hasLayers ? 'priorityMerge, ' : ''}threshold } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
${hasLayers ? "import { pipe } from 'rxjs';\n" : ''}import { it } from 'vitest';

${blocks.join('\n')}`;
}
