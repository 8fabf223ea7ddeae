import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod } from '../patch.js';

const EVENTS =
  'loadstart progress suspend stalled abort emptied error durationchange loadedmetadata loadeddata canplay canplaythrough play playing waiting pause seeking seeked timeupdate ended ratechange volumechange';
const STATE = ['currentTime', 'duration', 'paused', 'ended', 'readyState', 'networkState'];

/** Audio and video elements play on real time, so the page hears of them from the tape. */
export function takeOverMedia({ page, loads, gate }: PageParts): void {
  const { prototype } = HTMLMediaElement;
  gate.guardClass(prototype, 'media', EVENTS.split(' '));
  for (const key of STATE)
    patchGetter(prototype, key, (media, real) =>
      page.values.scalar(`media.${key}`, gate.targets.number('media', media), real),
    );
  // Engines choose their sound files by this, and a replay should ask for the same ones.
  patchMethod(prototype, 'canPlayType', (media, [type], real) =>
    page.values.scalar('canPlayType', String(type), () => real.call(media, type)),
  );

  /** What a muted replay has not really played, and when on the page's time it began. */
  const silent = new Map<HTMLMediaElement, { since: number; play: () => unknown }>();
  patchMethod<HTMLMediaElement>(prototype, 'play', (media, _, real) => {
    const play = (): Promise<unknown> => real.call(media) as Promise<unknown>;
    const tryToPlay = (): unknown => play().catch(() => undefined);
    if (page.replay?.isMuted) silent.set(media, { since: page.time.earliest, play: tryToPlay });
    else if (page.replay) tryToPlay();
    return loads.permission('play', play);
  });
  patchMethod<HTMLMediaElement>(prototype, 'pause', (media, _, real) => {
    silent.delete(media);
    return real.call(media);
  });
  page.handOvers.subscribe(() => {
    for (const [media, { since, play }] of silent) {
      const seconds = (page.time.earliest - since) / 1000;
      const duration = page.values.unseen(() => media.duration);
      if (!media.loop && seconds >= duration) continue;
      if (duration > 0) media.currentTime = seconds % duration;
      play();
    }
    silent.clear();
  });
}
