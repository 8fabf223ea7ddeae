import { marbleTest } from 'marblepad/marbles';

/** Splits a chart at its `=>` line, runs the upper lanes through an operator and expects the lower. */
export function chart(kind, operatorOf, text, options?) {
  const [input, output] = text.split(/^\s*=>\s*$/m);
  marbleTest((kit) => {
    const source = kit[kind](input);
    const operator = operatorOf(kit.scheduler, source, kit);
    kit.expectLanes(source.pipe(operator)).toBe(output, options);
  });
}

export function collect(source) {
  const seen = [];
  source.subscribe((value) => seen.push(value));
  return seen;
}

export const key = (control, value = 1) => ({ device: 'keyboard', control, value });

export const recordingOf = (duration, ...events) => ({
  startup: new Uint8Array(),
  duration,
  events: events.map(([time, event]) => ({ time, event })),
});
