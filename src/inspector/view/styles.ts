export const COLOURS = {
  control: '#7cc4ff',
  action: '#7ee2a8',
  warning: '#ffb86b',
  line: '#5a6480',
};

export const STYLES = `
:host { all: initial; display: block; }
:host(.floating) { position: fixed; top: 8px; right: 8px; z-index: 2147483647; max-height: calc(100dvh - 16px); overflow: auto; }
details {
  box-sizing: border-box; width: 340px; max-width: calc(100vw - 16px);
  padding: 8px 12px;
  border: 1px solid #39415a; border-radius: 8px; background: #10131df2; color: #e4e8f4;
  font: 12px/1.45 ui-monospace, Menlo, Consolas, monospace;
}
details:not([open]) { width: auto; }
summary { cursor: pointer; font-weight: bold; }
h2 { margin: 10px 0 3px; color: #9aa4c0; font: inherit; letter-spacing: 0.04em; }
section:has(> div:empty) { display: none; }
.row { display: grid; grid-template-columns: 112px 1fr; gap: 6px; align-items: start; }
.row > :first-child, figcaption { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.row > :last-child { min-width: 0; overflow-wrap: anywhere; }
.row canvas { width: 100%; height: 14px; margin: 1px 0; background: #1b2030; }
.sticks > div { display: flex; flex-wrap: wrap; gap: 8px; }
figure { width: 98px; margin: 0; text-align: center; }
figure canvas { width: 72px; height: 72px; }
.worked { color: ${COLOURS.action}; }
.failed { color: ${COLOURS.warning}; }
.inactive { color: #8790aa; }
button {
  margin: 10px 8px 2px 0; padding: 5px 10px; border: 1px solid #5a6480; border-radius: 5px;
  background: #262d42; color: inherit; font: inherit; cursor: pointer;
}
textarea { box-sizing: border-box; width: 100%; height: 8em; white-space: pre; }
`;
