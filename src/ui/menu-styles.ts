export const MENU_STYLES = `
.mp-menu { position: relative; box-sizing: border-box; container-type: inline-size; width: 100%; padding: 16px;
  border-radius: var(--mp-radius, 10px); background: var(--mp-background, #14182b); color: var(--mp-text, #eef1ff);
  font: 15px/1.35 var(--mp-font, system-ui, sans-serif); text-align: start; accent-color: var(--mp-accent, #4cc9ff);
  --mp-dim: color-mix(in srgb, var(--mp-text, #eef1ff) 75%, var(--mp-background, #14182b));
  --mp-line: color-mix(in srgb, var(--mp-text, #eef1ff) 22%, var(--mp-background, #14182b)); }
.mp-menu * { box-sizing: border-box; }
.mp-menu :is(h2, h3, p) { margin: 0; color: inherit; text-align: inherit; overflow-wrap: anywhere; }
.mp-menu h2 { margin-bottom: 10px; font-size: 1.35em; }
.mp-menu h3 { margin: 18px 0 4px; font-size: 1.05em; }
.mp-menu button { min-width: 36px; min-height: 36px; padding: 3px 10px; border: 1px solid var(--mp-line); border-radius: calc(var(--mp-radius, 10px) * 0.7);
  background: var(--mp-button, #242b4d); color: inherit; font: inherit; cursor: pointer; overflow-wrap: anywhere; }
.mp-menu :is(button, input) { scroll-margin: 70px; }
.mp-menu button:hover { border-color: var(--mp-accent, #4cc9ff); }
.mp-menu :focus-visible { outline: 2px solid var(--mp-focus, currentColor); outline-offset: 1px; }
.mp-menu :is(.mp-primary, [aria-selected='true']) { background: var(--mp-accent, #4cc9ff); color: var(--mp-on-accent, #06122a); font-weight: 700; --mp-focus: var(--mp-text, #eef1ff); }
.mp-row { display: grid; grid-template-columns: minmax(0, 0.8fr) repeat(var(--mp-columns), minmax(0, 1fr)) 36px; gap: 4px 8px; align-items: center; padding: 5px 0; border-top: 1px solid var(--mp-line); }
.mp-row.mp-part { padding-top: 0; border: 0; }
.mp-row > :first-child { font-weight: 600; overflow-wrap: anywhere; }
.mp-part > :first-child { padding-inline-start: 12px; color: var(--mp-dim); font-weight: 400; }
.mp-head { border: 0; color: var(--mp-dim); font-size: 0.85em; }
.mp-cell, .mp-buttons { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
.mp-slot { display: inline-flex; max-width: 100%; }
.mp-menu .mp-slot > :first-child { padding: 2px 6px; border-start-end-radius: 0; border-end-end-radius: 0; }
.mp-menu .mp-slot > :last-child { flex: none; min-width: 26px; padding: 0; border-inline-start: 0; border-start-start-radius: 0; border-end-start-radius: 0; color: var(--mp-dim); }
.mp-menu .mp-add { border-style: dashed; background: none; color: var(--mp-dim); }
.mp-menu .mp-clash { border-color: var(--mp-warning, #ffb86b); color: var(--mp-warning, #ffb86b); }
.mp-options { grid-template-columns: minmax(0, 0.8fr) minmax(0, 2.2fr); }
.mp-options .mp-cell { gap: 2px 16px; }
.mp-menu label { display: inline-flex; flex-wrap: wrap; gap: 6px; align-items: center; min-height: 32px; }
.mp-menu label:has([type='range']) { flex: 1 0 100%; }
.mp-menu label:has([type='range']) > :first-child { width: 6.5em; }
.mp-menu [type='range'] { flex: 1; min-width: 80px; height: 24px; }
.mp-menu [type='checkbox'] { width: 20px; height: 20px; margin: 0; }
.mp-value { width: 3em; font-variant-numeric: tabular-nums; text-align: end; }
.mp-footer { position: sticky; bottom: 0; display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin: 12px 0 -16px; padding: 10px 0 16px;
  border-top: 1px solid var(--mp-line); background: var(--mp-background, #14182b); }
.mp-menu .mp-status { flex: 1 1 12em; min-height: 1.35em; }
.mp-menu .mp-hint { color: var(--mp-dim); }
.mp-ask { width: min(24em, 100vw - 24px); height: fit-content; margin: auto; padding: 20px; border: 1px solid var(--mp-line); border-radius: var(--mp-radius, 10px);
  background: var(--mp-background, #14182b); color: inherit; text-align: center; outline: none; }
.mp-ask[open] { display: grid; gap: 12px; }
.mp-ask::backdrop { background: #000a; }
.mp-menu .mp-ask h3 { margin: 0; }
.mp-ask .mp-buttons, .mp-ask .mp-prompt { justify-content: center; }
.mp-ask > .mp-prompt { font-size: 2em; }
@container (max-width: 440px) {
  .mp-row { grid-template-columns: repeat(var(--mp-columns), minmax(0, 1fr)); }
  .mp-row > :first-child { grid-column: 1 / -1; padding-inline: 0 40px; }
  .mp-row { position: relative; }
  .mp-row:has(.mp-reset) > :first-child { min-height: 36px; align-content: center; }
  .mp-reset { position: absolute; inset-inline-end: 0; top: 5px; }
  .mp-options { grid-template-columns: minmax(0, 1fr); }
  .mp-menu .mp-slot kbd:not([data-icon^='key-']) { padding: 0; border: 0; font-size: 0.75em; font-weight: 400; }
}
`;
