/**
 * The kinds of play. `'brisk'` is short and quick, as steering needs. `'any'` has every pace, `'holds'`
 * tries long presses, place by place, and `'soak'` plays on and on, for the faults that take time.
 */
export type Tempo = 'brisk' | 'any' | 'holds' | 'soak';

const TEMPOS: readonly Tempo[] = ['any', 'brisk', 'holds', 'soak'];
const [HOLDS_SHARE, SOAK_SHARE] = [0.15, 0.05];
const OTHERS_SHARE = 1 - HOLDS_SHARE - SOAK_SHARE;
/** Of the other steps. Brisk play returns often, so each of its steps takes longer. */
const [LEAST_BRISK, MOST_BRISK] = [0.03, 0.9];
/** New places for each step. Brisk play that finds fewer is not worth its time. */
const LEAST_YIELD = 0.002;
/** Where this share of plays die, brisk play may have its full share. */
const DEADLY = 0.05;
/** What happened this many steps ago counts for about a third. */
const MEMORY_STEPS = 30_000;
/** A play that takes few steps, or none, still takes time. */
const LEAST_COST = 10;
/** A short search, such as the mending of a tape, has no steps to spare for a soak. */
const FIRST_SOAK_AFTER = 20_000;

/**
 * Shares the steps out among the tempos, by how many new places each has lately found for its steps.
 * Brisk play pays only in a game where a slip ends a run.
 */
export class Tempos {
  /** The steps that each is owed. */
  private readonly credit = { brisk: 0, any: 0, holds: 0, soak: -FIRST_SOAK_AFTER * SOAK_SHARE };
  private readonly steps = { brisk: 1, any: 1, holds: 1, soak: 1 };
  private readonly news = { brisk: 0, any: 0, holds: 0, soak: 0 };

  /** The share of recent plays at any pace that died. */
  private deathRate = 0;

  next(): Tempo {
    const { credit } = this;
    return TEMPOS.reduce((best, tempo) => (credit[tempo] > credit[best] ? tempo : best));
  }

  note(tempo: Tempo, steps: number, newPlaces: number, hasDied: boolean): void {
    if (tempo === 'any') this.deathRate += (Number(hasDied) - this.deathRate) / 200;
    const cost = Math.max(steps, LEAST_COST);
    const kept = MEMORY_STEPS / (MEMORY_STEPS + cost);
    this.steps[tempo] = this.steps[tempo] * kept + cost;
    this.news[tempo] = this.news[tempo] * kept + newPlaces;
    const brisk = this.briskShare();
    this.credit.holds += cost * HOLDS_SHARE;
    this.credit.soak += cost * SOAK_SHARE;
    this.credit.brisk += cost * OTHERS_SHARE * brisk;
    this.credit.any += cost * OTHERS_SHARE * (1 - brisk);
    this.credit[tempo] -= cost;
  }

  private briskShare(): number {
    const [brisk, any] = [
      this.news.brisk / this.steps.brisk,
      this.news.any / this.steps.any + LEAST_YIELD,
    ];
    const lead = (brisk * brisk) / (brisk * brisk + any * any);
    return Math.min(Math.max(lead * Math.min(this.deathRate / DEADLY, 1), LEAST_BRISK), MOST_BRISK);
  }
}
