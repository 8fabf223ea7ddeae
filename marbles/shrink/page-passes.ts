// A page's tape also holds its frames and its loads. Those stay, and only the player's input is shrunk.

import type { TimedEvent } from '../../src/core/events/recording.js';
import { isDetail, isDomEvent, isTrigger, type PageEvent } from '../../src/page/page-events.js';
import { bisect, removeUnits, type Search } from './passes.js';
import type { Timed } from './well-formed.js';

type PageTimed = TimedEvent<PageEvent>;

const POINTING =
  /^(mouse|pointer(?!lock)|touch|focus)|click|wheel|contextmenu|capture|^(blur|change|submit)$/;
const TYPING = /input$|^composition/;
/** A shortened wait keeps this much at each end. */
const KEPT_MS = 100;

const eventsOf = (search: Search): PageTimed[] => search.best.events as unknown as PageTimed[];
const asTimed = (events: PageTimed[]): Timed[] => events as unknown as Timed[];

/** Each key or pad control from rest to rest, each click or drag, and each stretch of movement between them. */
export function gesturesOf(events: readonly PageTimed[]): PageTimed[][] {
  const gestures: PageTimed[][] = [];
  const open = new Map<string, PageTimed[]>();
  let current: PageTimed[] | undefined;
  function add(lane: string, timed: PageTimed): PageTimed[] {
    if (!open.has(lane)) gestures.push(open.set(lane, []).get(lane)!);
    open.get(lane)!.push(timed);
    return open.get(lane)!;
  }
  for (const timed of events) {
    const { device, control, value, type, buttons } = timed.event;
    if (isDetail(timed.event)) current?.push(timed);
    else if (device === 'keyboard' || (device.startsWith('pad') && control !== 'PadConnected')) {
      current = add(device + control, timed);
      if (value === 0) open.delete(device + control);
    } else if (isDomEvent(timed.event) && TYPING.test(String(type))) current = add('typing', timed);
    else if (isDomEvent(timed.event) && POINTING.test(String(type))) {
      const hasClicked = open.get('pointer')?.some(({ event }) => event.type === 'pointerdown');
      if (type === 'pointerdown' || (type === 'pointermove' && !buttons && hasClicked))
        open.delete('pointer');
      current = add('pointer', timed);
    } else current = undefined;
    if (type === 'keydown') open.delete('typing');
  }
  return gestures;
}

async function cutEnd(search: Search): Promise<void> {
  const events = eventsOf(search);
  const starts = events.flatMap(({ event }, index) => (isTrigger(event) ? index : []));
  await bisect(starts.length, search, (count) =>
    search.offer({
      events: asTimed(events.slice(0, starts[count])),
      duration: events[starts[count]].time,
    }),
  );
}

const dropGestures = (search: Search): Promise<void> =>
  removeUnits(search, gesturesOf(eventsOf(search)).map(asTimed), (events) => events);

/** Takes the frames out of the middle of each long wait for input, from the last wait to the first. */
async function shortenWaits(search: Search): Promise<void> {
  const inputs = gesturesOf(eventsOf(search)).flatMap((gesture) => gesture.map(({ time }) => time));
  const times = [...new Set([0, ...inputs, search.best.duration])].sort((a, b) => b - a);
  for (let index = 1; index < times.length; index++) {
    const [from, to] = [times[index] + KEPT_MS, times[index - 1] - KEPT_MS];
    if (to - from < KEPT_MS) continue;
    const moved = (time: number): number =>
      time <= from ? time : Math.max(time - (to - from), from);
    const events = eventsOf(search)
      .filter(
        ({ time, event }) => time <= from || time > to || !/^(Frame|Timers)$/.test(event.control),
      )
      .map(({ time, event }) => ({ time: moved(time), event }));
    await search.offer({ events: asTimed(events), duration: moved(search.best.duration) });
  }
}

export const PAGE_PASSES = [cutEnd, dropGestures, shortenWaits];
