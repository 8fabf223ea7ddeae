import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, prototypeOf, watchMethod } from '../patch.js';

/** The argument that is a time on the audio clock, by class and method. */
const TIMED_CALLS = {
  AudioScheduledSourceNode: { start: 0, stop: 0 },
  AudioBufferSourceNode: { start: 0 },
  AudioParam: {
    setValueAtTime: 1,
    linearRampToValueAtTime: 1,
    exponentialRampToValueAtTime: 1,
    setTargetAtTime: 1,
    setValueCurveAtTime: 1,
    cancelScheduledValues: 0,
    cancelAndHoldAtTime: 0,
  },
};

/**
 * The audio clock and the ends of sounds are taped. After a fast replay the page's audio clock is ahead
 * of the real one, so times are converted both ways from then on.
 */
export function takeOverWebAudio({ page, loads, gate }: PageParts): void {
  const { values } = page;
  const base = prototypeOf('BaseAudioContext');
  if (!base) return;
  /** How far the page's audio clock is ahead. It is one number, since a parameter does not tell its context. */
  let lead = 0;
  /** The contexts that a replay has met, each with the gain that mutes it. */
  const outputs = new Map<AudioContext, GainNode>();
  const isOffline = (context: unknown): boolean => !(context instanceof AudioContext);

  patchGetter(base, 'currentTime', (context, real) => {
    if (isOffline(context)) return real();
    const key = gate.targets.number('audio', context);
    const time = Number(values.scalar('audio.currentTime', key, () => Number(real()) + lead));
    if (page.replay) lead = time - Number(real());
    return time;
  });
  patchGetter(base, 'state', (context, real) =>
    values.scalar('audio.state', gate.targets.number('audio', context), real),
  );
  for (const [name, calls] of Object.entries(TIMED_CALLS))
    for (const [key, at] of Object.entries(calls))
      watchMethod(prototypeOf(name), key, (node, args) => {
        const isShifted = lead !== 0 && !(node instanceof AudioNode && isOffline(node.context));
        if (isShifted && Number(args[at]) > 0) args[at] = Math.max(Number(args[at]) - lead, 0);
      });

  for (const key of ['resume', 'suspend', 'close'])
    patchMethod(AudioContext.prototype, key, (context, _, real) => {
      const request = (): Promise<unknown> => real.call(context) as Promise<unknown>;
      if (page.replay) request().catch(() => undefined);
      return loads.permission(`audio ${key}`, request);
    });
  gate.guardClass(base, 'audio', ['statechange']);
  gate.guardClass(prototypeOf('AudioScheduledSourceNode'), 'sound', ['ended']);

  for (const key of ['connect', 'disconnect'])
    patchMethod<AudioNode>(AudioNode.prototype, key, (node, args, real) => {
      const [to, ...rest] = args;
      const context = node.context as AudioContext;
      if (to !== context.destination || isOffline(context)) return real.apply(node, args);
      if (page.replay && key === 'connect' && !outputs.has(context)) {
        outputs.set(context, new GainNode(context, { gain: Number(!page.replay.isMuted) }));
        real.call(outputs.get(context), to);
      }
      return real.call(node, outputs.get(context) ?? to, ...rest) && to;
    });

  /** The sounds of a fast replay, each with when it began on the page's time. */
  const unended = new Map<AudioBufferSourceNode, number>();
  watchMethod<AudioBufferSourceNode>(AudioBufferSourceNode.prototype, 'start', (sound) => {
    if (!page.replay?.isMuted || isOffline(sound.context)) return;
    unended.set(sound, page.time.earliest);
  });
  page.checks.subscribe(() => {
    for (const output of outputs.values()) output.gain.value = Number(!page.replay?.isMuted);
    // A sound that is over on the page's time would otherwise be heard at the hand-over.
    for (const [sound, startedAt] of unended) {
      const length = (1000 * (sound.buffer?.duration ?? 0)) / sound.playbackRate.value;
      if (sound.loop || page.time.earliest - startedAt < length) continue;
      unended.delete(sound);
      if (page.replay) sound.stop();
    }
  });
}
