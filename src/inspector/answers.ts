import type { Finding } from './explain.js';

export interface Answer {
  readonly control: string;
  readonly findings: readonly Finding[];
}

const MOST_ANSWERS = 5;

/** What the latest presses did, newest first, one answer for each control. */
export class Answers {
  list: readonly Answer[] = [];
  /** Controls that have triggered an action since they left rest. Their way back needs no explanation. */
  private readonly settled = new Set<string>();

  isSettled(control: string): boolean {
    return this.settled.has(control);
  }

  rest(control: string): void {
    this.settled.delete(control);
  }

  add(control: string, findings: readonly Finding[]): void {
    if (findings.some(({ worked }) => worked)) this.settled.add(control);
    const others = this.list.filter((answer) => answer.control !== control);
    this.list = [{ control, findings }, ...others].slice(0, MOST_ANSWERS);
  }

  /** Corrects the control's answer in its place, if it is still shown. */
  amend(control: string, change: (findings: readonly Finding[]) => readonly Finding[]): void {
    this.list = this.list.map((answer) =>
      answer.control === control ? { control, findings: change(answer.findings) } : answer,
    );
  }
}
