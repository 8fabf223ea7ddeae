// What the manual's examples take to be the reader's own.
declare const player: { x: number; isAiming: boolean; jump(): void; fire(): void };
declare const canvas: HTMLCanvasElement;
declare function draw(): void;
declare function show(text: string): void;
