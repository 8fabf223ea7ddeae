import { filter, Subscription } from 'rxjs';
import type { ControlsSnapshot } from '../../controls/controls-types.js';
import { columnOfDevice } from '../../controls/prompts.js';
import { seatOf } from '../../core/players/seats.js';
import type { ControlColumn } from '../../core/rebinding/binding-kind.js';
import { bindingsOf } from '../../core/rebinding/map-edits.js';
import type { ControlRow } from '../../core/rebinding/slots.js';
import { element } from '../element.js';
import { bindingRows } from './binding-rows.js';
import { presetRows } from './edit-dialogs.js';
import type { MenuContext } from './menu-context.js';
import { OptionRows } from './option-rows.js';
import { padPicture } from './pad-picture.js';
import { padButtons } from './pad-set-up.js';
import { padPreferenceRows, promptRows } from './preference-rows.js';
import { button, hint, keyed, section } from './widgets.js';

/** The rows of the actions that the menu lists, in its order. */
export function listedRows(
  { settings }: MenuContext,
  { rows, map }: ControlsSnapshot,
): ControlRow[] {
  const actions = settings.actions ?? Object.keys(map);
  actions.forEach((action) => bindingsOf(map, action));
  const places = new Map(actions.map((action, place) => [action, place]));
  return rows
    .filter(({ action }) => places.has(action))
    .sort((a, b) => places.get(a.action)! - places.get(b.action)!);
}

/** What is under the open tab. It is redrawn only when what it shows has changed. */
export class DevicePanel {
  readonly node = element('div', { className: 'mp-panel' });
  private drawn = '';
  private options: OptionRows | undefined;
  /** Of the live views. */
  private lifetime = Subscription.EMPTY;
  private readonly unfolded = new Set<string>();

  /** `redraw` must lead to a call of `draw`. */
  constructor(
    private readonly menu: MenuContext,
    private readonly redraw: () => void,
  ) {}

  /** `columns` are the kinds of device that have a tab. Returns whether its controls were replaced. */
  draw(columns: readonly ControlColumn[]): boolean {
    const { menu } = this;
    const snapshot = menu.controls.getSnapshot();
    const { column, player, labelOf } = menu;
    const { padSettings, players } = menu.host.status();
    const rows = listedRows(menu, snapshot);
    const slots = rows.flatMap((row) => row[column]).filter(({ binding }) => binding);
    const picture = JSON.stringify([
      [column, columns, player, seatOf(players, player)?.device, [...this.unfolded]],
      [snapshot.map, rows, slots.map(({ binding }) => labelOf(binding!)), snapshot.unreadable],
      [snapshot.preferences, snapshot.presets],
      column === 'pad' && [
        snapshot.pad,
        snapshot.pads,
        padSettings?.layouts,
        padSettings?.calibration,
      ],
    ]);
    const isStale = picture !== this.drawn;
    if (isStale) {
      this.drawn = picture;
      this.node.replaceChildren(...this.parts(rows, columns));
    }
    this.options!.show(snapshot.options);
    return isStale;
  }

  dispose(): void {
    this.lifetime.unsubscribe();
  }

  private parts(rows: readonly ControlRow[], columns: readonly ControlColumn[]): Node[] {
    const { menu, unfolded } = this;
    const { say, column, host } = menu;
    const { pad } = menu.controls.getSnapshot();
    const { padSettings } = host.status();
    const pad$ = host.input$.pipe(filter(({ device }) => device === pad.device));
    this.lifetime.unsubscribe();
    this.lifetime = new Subscription();
    const actions = [...new Set(rows.map(({ action }) => action))];
    this.options = new OptionRows(menu, actions, pad$, this.lifetime);
    const unfold = (action: string): void => {
      unfolded.add(action);
      this.redraw();
    };
    const padRows = (): Node[] => [
      ...padPreferenceRows(menu),
      ...(padSettings ? padButtons(menu, padSettings) : []),
    ];
    const list = element(
      'div',
      { className: 'mp-list' },
      ...presetRows(menu),
      bindingRows(menu, rows, { has: (action) => unfolded.has(action), add: unfold }),
      ...section(say(columns.length > 1 ? 'sharedOptions' : 'options'), [
        ...this.options.nodes,
        ...promptRows(menu, columns),
      ]),
      ...section(say('pads'), column === 'pad' ? padRows() : []),
    );
    if (column !== 'pad') return [...this.notices(), list];
    const bound = rows.flatMap((row) => row.pad).filter(({ binding }) => binding);
    const aside = element(
      'div',
      { className: 'mp-aside' },
      padPicture(menu, bound, pad$, this.lifetime),
      ...(pad.device ? [] : [hint(say('noPads'))]),
    );
    return [...this.notices(), element('div', { className: 'mp-split' }, aside, list)];
  }

  private notices(): Node[] {
    const { say, controls, announce, host, player, column } = this.menu;
    const { unreadable } = controls.getSnapshot();
    const seat = seatOf(host.status().players, player);
    const startAfresh = (): void => {
      controls.replaceUnreadable();
      announce('', controls.getSnapshot().saving);
    };
    const notice = element(
      'div',
      { className: 'mp-notice' },
      element('p', {}, say(unreadable === 'too-new' ? 'tooNew' : 'damaged')),
      ...(unreadable === 'damaged'
        ? [keyed('afresh', button(say('startAfresh'), startAfresh))]
        : []),
    );
    const isElsewhere = seat && columnOfDevice(seat.device) !== column;
    return [
      ...(unreadable ? [notice] : []),
      ...(isElsewhere ? [hint(say('otherDevice', { number: seat.player }))] : []),
    ];
  }
}
