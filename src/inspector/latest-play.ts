import { History, PLAY_KINDS, skip, type Excerpt, type Happening } from './history.js';

/**
 * What a copied test holds for one player. Between the play and the click on Copy, the user opens
 * menus and moves the mouse, which in time would push the play out of a `History`. So this keeps the
 * history as it stood at the last play of each kind.
 */
export class LatestPlay {
  private readonly history: History;
  /** In the order of `PLAY_KINDS`, which is also the order in which they ended. */
  private readonly latest: (Excerpt | undefined)[] = [];

  constructor(private readonly span: number) {
    this.history = new History(span);
  }

  add(happening: Happening): void {
    this.history.add(happening);
    if (!happening.play) return;
    // Play of the later kinds is in this excerpt too, or else too old.
    this.latest.length = PLAY_KINDS.indexOf(happening.play);
    this.latest.push(this.history.excerpt());
  }

  /** Oldest first. None repeats the one before it. */
  excerpts(): Excerpt[] {
    const all = this.latest.flatMap((excerpt) => excerpt ?? []);
    return all.map((excerpt, index) => {
      const { happenings } = excerpt;
      const end = all[index - 1]?.happenings.at(-1);
      const repeated = happenings.findIndex((happening) => happening === end) + 1;
      // Pointing does not advance the history's time, so it is cut to the span here.
      const last = happenings.at(-1)!;
      const oldest = last.play === 'pointing' ? last.time - this.span : -Infinity;
      const tooOld = happenings.findIndex(({ time }) => time >= oldest);
      return skip(excerpt, Math.max(repeated, tooOld));
    });
  }
}
