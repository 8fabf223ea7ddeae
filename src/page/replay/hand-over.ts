import { pageEvent, type Fields, type PageEvent } from '../page-events.js';
import { scalarOf } from '../polled-values.js';
import type { TakenPage } from '../take-over.js';
import { pathOf } from '../targets.js';
import { sendCopy } from './event-copies.js';

type Entry = PageEvent[];

/** These only say what the player was doing, so a pause may lose them. */
const INPUT =
  /^(key|mouse|pointer|touch|composition|focus|blur)|click|wheel|contextmenu|input|capture|^(change|select|submit|reset|visibilitychange)$/;

const plainEntry = (type: string, target: string): Entry => [
  pageEvent(type, { type, kind: 'Event', flags: Number(target === 'document') }),
  pageEvent('Detail', { target }),
];

const retyped = ([trigger, ...details]: Entry, type: string, more?: Fields): Entry => [
  {
    ...trigger,
    control: trigger.device === 'page' ? type : trigger.control,
    value: 0,
    type,
    ...more,
  },
  ...details,
];

function liftedFingers(entry: Entry): Entry | undefined {
  const fingers = entry.filter(({ list }) => list === 'touches');
  const rest = retyped(entry, 'touchend').filter(({ list }) => list === undefined);
  return fingers.length > 0
    ? [...rest, ...fingers.map((touch) => ({ ...touch, list: 'changedTouches' }))]
    : undefined;
}

/**
 * Tells the page how the real world differs from what it last heard, after a replay or a pause:
 * it releases what was held, and reports a lost pointer lock, a new size and the like. All of it is taped.
 */
export class HandOver {
  /** For each thing that is down, the entry that would release it. */
  private readonly releases = new Map<string, Entry>();
  private readonly missed: Entry[] = [];
  private isBlurred = false;

  constructor(private readonly taken: TakenPage) {
    taken.gate.onEntry = (entry, isMissed): void => {
      if (!isMissed) this.track(entry);
      else if (!INPUT.test(String(entry[0].type))) this.missed.push(entry);
    };
  }

  /** Ends the replay or the pause, and goes on live. */
  goLive(): void {
    const { page, gate, loop } = this.taken;
    if (page.replay) page.handOvers.next();
    page.replay = undefined;
    // A pad that is still there stays connected.
    const pads = Navigator.prototype.getGamepads?.call(navigator) ?? [];
    const releases = [...this.releases.values()].filter(([, { pad }]) => !pads[Number(pad)]);
    const changes = page.values.unseen(() => this.changes());
    for (const entry of [...this.missed.splice(0), ...releases, ...changes])
      sendCopy(this.taken, entry);
    gate.targets.forget();
    loop.run();
  }

  private changes(): Entry[] {
    const { values, natives } = this.taken.page;
    const differs = (control: string, key: string | undefined, real: unknown): boolean => {
      const { known } = values.cell(control, key);
      return !!known && scalarOf(known) !== (real ?? null);
    };
    const events = [
      [
        differs('pointerLockElement', undefined, pathOf(document.pointerLockElement)),
        'pointerlockchange',
        'document',
      ],
      [
        differs('fullscreenElement', undefined, pathOf(document.fullscreenElement)),
        'fullscreenchange',
        'document',
      ],
      [
        differs('document', 'hidden', document.hidden) ||
          differs('document', 'visibilityState', document.visibilityState),
        'visibilitychange',
        'document',
      ],
      [
        differs('window', 'innerWidth', innerWidth) ||
          differs('window', 'innerHeight', innerHeight),
        'resize',
        'window',
      ],
      [this.isBlurred && natives.hasFocus(), 'focus', 'window'],
    ] as const;
    return events.filter(([isDue]) => isDue).map(([, type, target]) => plainEntry(type, target));
  }

  private track(entry: Entry): void {
    const [{ type, control, button }, { target, pad }] = entry;
    const [, family, phase] = /^(key|mouse|pointer|touch|gamepad)(.*)/.exec(String(type)) ?? [];
    const pointer = entry.find(({ pointerId }) => pointerId !== undefined)?.pointerId;
    const key = `${family} ${family === 'key' ? control : (pad ?? pointer ?? button ?? '')}`;
    let release: Entry | undefined;
    if (family === 'touch') release = liftedFingers(entry);
    else if (phase === 'down')
      release = retyped(
        entry,
        `${family}up`,
        family === 'key' ? { repeat: false } : { buttons: 0 },
      );
    else if (phase === 'connected') release = retyped(entry, 'gamepaddisconnected');
    else if (!/^(up|cancel|disconnected)$/.test(phase)) {
      if (target === 'window' && (type === 'blur' || type === 'focus'))
        this.isBlurred = type === 'blur';
      return;
    }
    if (release) this.releases.set(key, release);
    else this.releases.delete(key);
  }
}
