export const STYLES = `
:host { all: initial; position: fixed !important; inset: auto; right: 12px; bottom: 12px; z-index: 2147483647; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
section { display: grid; justify-items: end; gap: 6px; max-width: min(420px, 100vw - 24px);
  font: 13px/1.4 system-ui, sans-serif; color: #eef1ff; color-scheme: dark; pointer-events: none; }
section > * { background: #171b30f2; border: 1px solid #3d4570; border-radius: 8px; box-shadow: 0 2px 10px #0006; pointer-events: auto; }
.bar, .row { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: 4px; }
.bar { padding: 4px; }
.notice, .panel { display: grid; gap: 8px; padding: 10px 12px; max-height: 60vh; overflow: auto; overflow-wrap: anywhere; }
.panel { width: min(420px, 100vw - 24px); }
.panel .row { position: sticky; bottom: -10px; margin-bottom: -10px; padding: 6px 0 10px; background: #171b30; }
.warning { border-color: #ffb454; }
p, h2, h3, ul { margin: 0; white-space: pre-line; }
h2 { font-size: 14px; }
h3, small { font-size: 12px; font-weight: normal; color: #aeb6e0; }
ul { padding: 0; list-style: none; display: grid; gap: 2px; }
li button { width: 100%; text-align: left; }
code { font: 12px ui-monospace, monospace; color: #ffd9a0; }
label { display: flex; align-items: center; gap: 8px; }
button, input { font: inherit; color: inherit; background: #2b3257; border: 0; border-radius: 5px; padding: 4px 9px; }
input { flex: 1; min-width: 0; background: #0d1020; border: 1px solid #3d4570; }
button { cursor: pointer; }
button:hover { background: #3d4570; }
button:disabled { opacity: 0.45; cursor: default; }
:focus-visible { outline: 2px solid #4cc9ff; }
.main { background: #4cc9ff; color: #0d1020; }
.main:hover { background: #8adcff; }
.clock { background: none; font-variant-numeric: tabular-nums; }
.clock::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 50%; background: #4cc9ff; }
.clock.live::before { background: #ff5c6c; }
.clock.paused::before, .clock.waiting::before, .clock.stopped::before { background: #ffb454; }
`;
