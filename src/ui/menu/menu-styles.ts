const FRAME = `
.mp-menu { --_back: var(--mp-background, #14182b); --_text: var(--mp-text, #eef1ff); --_accent: var(--mp-accent, #4cc9ff);
  --_on-accent: var(--mp-on-accent, #06122a); --_button: var(--mp-button, #242b4d); --_warning: var(--mp-warning, #ffb86b);
  --_dim: color-mix(in srgb, var(--_text) 72%, var(--_back)); --_line: color-mix(in srgb, var(--_text) 13%, var(--_back));
  --_round: calc(var(--mp-radius, 10px) * 0.6); --_side: clamp(8px, 3cqi - 2px, 28px);
  position: relative; display: flex; flex-direction: column; box-sizing: border-box; container-type: inline-size; width: 100%; min-height: inherit;
  border-radius: var(--mp-radius, 10px); background: var(--_back); color: var(--_text);
  font: 15px/1.25 var(--mp-font, system-ui, sans-serif); text-align: start; accent-color: var(--_accent); -webkit-tap-highlight-color: transparent; }
.mp-menu * { box-sizing: border-box; }
.mp-menu [hidden] { display: none; }
.mp-menu :is(h2, h3, p) { margin: 0; color: inherit; text-align: inherit; overflow-wrap: break-word; }
.mp-menu h2 { font-size: 1.6em; letter-spacing: 0.01em; }
.mp-menu :is(button, select) { min-width: 44px; min-height: 44px; margin: 0; padding: 4px 16px; border: 0; border-radius: var(--_round);
  background: var(--_button); color: inherit; font: inherit; cursor: pointer; }
@media (hover: hover) { .mp-menu :is(button, select):hover { filter: brightness(1.2); } }
.mp-menu :is(button, select, input) { scroll-margin: 8px 0 112px; }
.mp-menu.mp-menu :focus { outline: 2px solid var(--mp-focus, var(--_text)); outline-offset: -2px; }
.mp-menu .mp-primary { background: var(--_accent); color: var(--_on-accent); font-weight: 700; }
.mp-menu.mp-menu :is(.mp-primary, .mp-players [role=tab]):focus { outline-offset: 2px; }
.mp-menu .mp-hint { color: var(--_dim); }
.mp-menu .mp-warning { color: var(--_warning); font-weight: 600; }

.mp-header { display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: center; justify-content: space-between; min-height: 68px; padding: 14px calc(var(--_side) + 12px) 6px; }
.mp-players, .mp-tabs, .mp-menu [role=tablist] { display: flex; gap: 4px; align-items: center; }
.mp-players [role=tablist] { flex-wrap: wrap; }
.mp-switch { padding-inline: 6px; color: var(--_dim); white-space: nowrap; }
.mp-switch:empty { display: none; }
.mp-menu [role=tab] { background: none; color: var(--_dim); font-weight: 600; }
.mp-menu .mp-players [role=tab] { border-radius: 22px; }
.mp-menu .mp-players [role=tab][aria-selected=true] { background: var(--_accent); color: var(--_on-accent); }
.mp-tabs { margin-inline: var(--_side); padding-inline: 6px; border-bottom: 1px solid var(--_line); }
.mp-menu .mp-tabs [role=tab] { border-radius: var(--_round) var(--_round) 0 0; }
.mp-menu .mp-tabs [aria-selected=true] { color: var(--_text); box-shadow: inset 0 -3px var(--_accent); }
.mp-player { flex: 1; }
.mp-panel { padding: 10px var(--_side) 14px; }
:is(.mp-panel, .mp-aside) > .mp-hint { padding: 6px 12px; }
.mp-notice { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; margin-bottom: 8px; padding: 10px 12px;
  border-radius: var(--_round); background: color-mix(in srgb, var(--_warning) 14%, var(--_back)); }
.mp-notice p { flex: 1 1 14em; }

.mp-footer { position: sticky; bottom: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 8px; align-items: center; padding: 10px calc(var(--_side) + 12px) 12px;
  border-top: 1px solid var(--_line); border-radius: 0 0 var(--mp-radius, 10px) var(--mp-radius, 10px); background: var(--_back); }
.mp-menu .mp-status { flex: 1 0 100%; font-size: 0.95em; }
.mp-menu .mp-status:not(:empty) { padding-bottom: 8px; color: color-mix(in srgb, var(--_accent) 45%, var(--_text)); }
.mp-menu:has(.mp-ask[open]) .mp-legend { visibility: hidden; }
.mp-legend { display: flex; flex: 1; flex-wrap: wrap; gap: 4px 18px; font-size: 0.93em; }
.mp-legend > * { display: inline-flex; gap: 6px; align-items: center; white-space: nowrap; }
`;

const ROWS = `
.mp-list { --_cells: clamp(172px, 56%, 600px); min-width: 0; }
.mp-menu .mp-list h3 { padding: 18px 12px 6px; color: var(--_dim); font-size: 0.8em; letter-spacing: 0.08em; text-transform: uppercase; }
.mp-menu .mp-row { display: flex; flex-wrap: wrap; gap: 0 8px; align-items: center; width: 100%; margin: 0; padding: 2px 2px 2px 12px; border-radius: var(--_round); }
.mp-menu .mp-row:focus-within { background: color-mix(in srgb, var(--_accent) 16%, var(--_back)); box-shadow: inset 3px 0 var(--_accent); }
.mp-name { flex: 1 1 0; max-width: 100%; overflow-wrap: break-word; }
.mp-cells { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 4px; width: var(--_cells); margin-inline-start: auto; }
.mp-wide, .mp-single .mp-cells > * { grid-column: 1 / -1; }
.mp-menu .mp-head { padding-block: 8px 4px; color: var(--_dim); font-size: 0.8em; text-align: center; }
.mp-menu :is(.mp-slot, .mp-fixed) { position: relative; display: grid; place-items: center; min-height: 44px; padding: 2px 4px; }
.mp-menu .mp-cells .mp-prompt { justify-content: center; }
.mp-menu .mp-cells kbd { padding: 0; border: 0; font-size: 0.95em; line-height: 1.15; }
.mp-menu .mp-empty { background: color-mix(in srgb, var(--_button) 40%, transparent); color: var(--_dim); }
.mp-menu .mp-clash { color: var(--_warning); }
.mp-clash::after { content: '!'; position: absolute; inset-inline-end: 7px; top: 3px; font-weight: 800; }
.mp-menu .mp-command { min-height: 48px; background: none; text-align: start; }
.mp-command::after { content: '›' / ''; margin-inline: auto 14px; color: var(--_dim); font-size: 1.4em; }
.mp-field { display: flex; gap: 8px; align-items: center; justify-content: center; min-height: 44px; }
.mp-menu :is(select, button.mp-field) { padding-inline: 20px; appearance: none; text-align: center; text-align-last: center; }
.mp-menu select.mp-wide { background: linear-gradient(135deg, #0000 50%, var(--_dim) 0) 10px calc(50% - 3px) / 6px 6px no-repeat,
  linear-gradient(45deg, #0000 50%, var(--_dim) 0) 10px calc(50% + 3px) / 6px 6px no-repeat,
  linear-gradient(225deg, #0000 50%, var(--_dim) 0) right 10px top calc(50% - 3px) / 6px 6px no-repeat,
  linear-gradient(315deg, #0000 50%, var(--_dim) 0) right 10px top calc(50% + 3px) / 6px 6px no-repeat var(--_button); }
.mp-menu option { background: var(--_button); }
.mp-field:has([type=range]) { gap: 6px; padding-inline: 10px 6px; border-radius: var(--_round); background: var(--_button); }
.mp-field:has([type=range]:focus) { outline: 2px solid var(--mp-focus, var(--_text)); outline-offset: -2px; }
.mp-menu.mp-menu [type=range] { flex: 1; width: 44px; height: 44px; margin: 0; outline: none; appearance: none; direction: ltr; cursor: pointer;
  background: linear-gradient(90deg, var(--_accent) var(--_filled), color-mix(in srgb, var(--_text) 42%, var(--_back)) 0) center / 100% 4px no-repeat; }
.mp-menu [type=range]::-webkit-slider-thumb { width: 18px; height: 18px; border-radius: 50%; background: var(--_text); appearance: none; }
.mp-menu [type=range]::-moz-range-thumb { width: 18px; height: 18px; border: 0; border-radius: 50%; background: var(--_text); }
.mp-menu [type=checkbox] { width: 100%; height: 44px; margin: 0; border-radius: var(--_round); appearance: none; cursor: pointer;
  --_track: color-mix(in srgb, var(--_text) 42%, var(--_back)); --_knob: var(--_text); --_at: -11px;
  background: radial-gradient(circle at calc(50% + var(--_at)) 50%, var(--_knob) 8.5px, #0000 9.5px),
    radial-gradient(circle at calc(50% - 11px) 50%, var(--_track) 11.5px, #0000 12.5px),
    radial-gradient(circle at calc(50% + 11px) 50%, var(--_track) 11.5px, #0000 12.5px),
    linear-gradient(var(--_track) 0 0) center / 22px 24px no-repeat var(--_button); }
.mp-menu [type=checkbox]:checked { --_track: var(--_accent); --_knob: var(--_on-accent); --_at: 11px; }
.mp-value { flex: none; width: 3em; font-variant-numeric: tabular-nums; text-align: end; }
`;

const PICTURES = `
.mp-split { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px 20px; align-items: start; }
.mp-aside { container-type: inline-size; text-align: center; }
.mp-picture { position: relative; max-width: 560px; margin: 8px auto; direction: ltr; font-size: 0.87em; }
.mp-drawing { overflow: hidden; }
.mp-drawing > svg { display: block; width: 100%; }
.mp-body { fill: var(--_button); stroke: color-mix(in srgb, var(--_text) 38%, var(--_back)); stroke-width: 1.5; }
.mp-well { fill: var(--_back); }
.mp-spot > path { fill: color-mix(in srgb, var(--_button) 35%, var(--_back)); stroke: var(--_dim); stroke-width: 1.2; }
.mp-mark { stroke-width: 1.8; stroke-linejoin: round; }
.mp-leader { fill: none; stroke: var(--_dim); opacity: 0.55; }
.mp-spot.mp-lit > path { fill: var(--_accent); stroke: var(--_accent); }
.mp-lit .mp-mark text { fill: var(--_on-accent); }
.mp-lit .mp-mark path { stroke: var(--_on-accent); }
.mp-leader.mp-lit { stroke: var(--_accent); opacity: 1; }
.mp-callout { position: absolute; display: flex; gap: 5px; align-items: center; width: 22.5%; translate: 0 -50%; line-height: 1.05; }
.mp-callout > :last-child { max-height: 2.2em; overflow: hidden; text-overflow: ellipsis; }
.mp-callout .mp-prompt { flex: none; }
.mp-callout.mp-left { left: 0; flex-direction: row-reverse; text-align: right; }
.mp-callout.mp-right { right: 0; text-align: left; }
.mp-callout.mp-lit { color: var(--_accent); }
.mp-stick { flex: none; width: 72px; height: 72px; }
.mp-ring { fill: var(--_back); stroke: color-mix(in srgb, var(--_text) 38%, var(--_back)); stroke-width: 1; vector-effect: non-scaling-stroke; }
.mp-zone { fill: var(--_warning); opacity: 0.75; }
.mp-dot { fill: var(--_text); }
.mp-dot.mp-lit { fill: var(--_accent); }
.mp-edge { fill: none; stroke: var(--_accent); stroke-width: 0.1; stroke-linecap: round; }
.mp-sticks .mp-stick { width: 42%; height: auto; margin-inline: 3%; }
`;

const QUESTIONS = `
.mp-menu .mp-ask { width: min(26em, 100vw - 24px); max-width: none; height: fit-content; margin: auto; padding: 24px 20px 20px; border: 1px solid var(--_line);
  border-radius: var(--mp-radius, 10px); background: var(--_back); color: inherit; text-align: center; box-shadow: 0 16px 64px #000a; }
.mp-menu.mp-menu .mp-ask:focus { outline: none; }
.mp-ask[open] { display: grid; gap: 14px; }
.mp-ask::backdrop { background: #000a; }
.mp-menu .mp-ask h3 { font-size: 1.2em; }
.mp-ask [role=timer] { color: var(--_accent); font-size: 1.8em; font-weight: 700; font-variant-numeric: tabular-nums; }
.mp-buttons { display: grid; gap: 6px; }
.mp-inline { grid-auto-flow: column; grid-auto-columns: 1fr; }
.mp-menu .mp-buttons button { padding: 8px; font-weight: 600; }
.mp-menu .mp-buttons button:not(.mp-primary):focus { background: color-mix(in srgb, var(--_accent) 22%, var(--_back)); }
.mp-buttons small { display: block; padding-top: 2px; color: var(--_dim); font-size: 0.87em; font-weight: 400; }
`;

const SIZES = `
@container (min-width: 880px) {
  .mp-split { grid-template-columns: minmax(0, 10fr) minmax(0, 11fr); }
  .mp-aside { position: sticky; top: 16px; order: 1; padding-top: 72px; }
}
@container (max-width: 560px) {
  .mp-switch { display: none; }
  .mp-players, .mp-menu [role=tablist] { flex: 1 0 100%; gap: 0; }
  .mp-tabs { padding: 0; }
  .mp-menu [role=tab] { flex: 1 1 0; min-width: min-content; padding-inline: 4px; font-size: 0.87em; }
  .mp-legend { flex-basis: 100%; gap: 2px 12px; justify-content: center; font-size: 0.8em; }
  .mp-legend:not(:empty) { padding-bottom: 8px; }
  .mp-footer > button { flex: 1; }
  .mp-list { font-size: 0.93em; }
  .mp-field .mp-stick { width: 48px; height: 48px; }
  .mp-menu .mp-cells kbd { font-size: 0.87em; }
}
@container (max-width: 400px) {
  .mp-picture { display: flex; flex-wrap: wrap; gap: 4px 14px; justify-content: center; margin-top: 0; }
  .mp-drawing { flex: 1 0 100%; }
  .mp-drawing > svg { width: 160%; margin: -5% -30%; }
  .mp-leader { display: none; }
  .mp-picture .mp-callout { position: static; flex-direction: row; width: auto; translate: none; }
}
@media (forced-colors: active) {
  .mp-menu :is(button, select) { border: 1px solid; }
  .mp-menu.mp-menu :is([type=checkbox], [type=range]) { appearance: auto; }
  .mp-menu [aria-selected=true] { text-decoration: underline; }
}
`;

/** The variables that begin with `--_` are the menu's own. */
export const MENU_STYLES = FRAME + ROWS + PICTURES + QUESTIONS + SIZES;
