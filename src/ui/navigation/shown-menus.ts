import { contains, isShown, modalOver } from './flat-tree.js';
import type { OpenMenu } from './open-menu.js';

/** Which of a host's menus were shown at one moment, and how they lie over and in each other. */
export class ShownMenus {
  /** Oldest first. */
  readonly all: readonly OpenMenu[];
  readonly top: OpenMenu | undefined;
  /** The newest that is everyone's, and single players' over it. */
  readonly uncovered: readonly OpenMenu[];
  readonly hasModal: boolean;

  constructor(open: readonly OpenMenu[]) {
    const all = (this.all = open.filter(({ root }) => isShown(root)));
    const shared = all.findLastIndex(({ player }) => !player);
    this.top = all.at(-1);
    this.uncovered = all.slice(Math.max(shared, 0));
    this.hasModal = !!this.top && !!modalOver(this.top.root);
  }

  /** Those that can get input. A modal dialog in one player's menu is that player's alone, and the other menus wait. */
  get working(): readonly OpenMenu[] {
    const { uncovered } = this;
    const owner = uncovered.findLast(
      ({ player, root }) => player && contains(root, modalOver(root)),
    );
    return owner ? [owner] : uncovered;
  }

  equals({ all, hasModal }: ShownMenus): boolean {
    const isSame = all.length === this.all.length && all.every((menu, at) => menu === this.all[at]);
    return isSame && hasModal === this.hasModal;
  }

  /** The menu and those inside it, newest first. */
  within(menu: OpenMenu): OpenMenu[] {
    return this.all.filter((other) => contains(menu.root, other.root)).reverse();
  }

  /** A menu with no way back of its own has that of the menu around it. */
  backOf(menu: OpenMenu): (() => void) | undefined {
    return this.all.findLast(({ root, onBack }) => onBack && contains(root, menu.root))?.onBack;
  }
}
