import { isStick } from '../../core/controls/control-kind.js';
import { promptOf } from '../../core/controls/prompt.js';
import type { Control } from '../../core/controls/controls.js';
import type { ControlWords } from '../control-words.js';
import type { Say } from '../words.js';

/** What the page's touch controls say on them now, by the names of their icons. One with a picture has its `aria-label`. */
export function touchLabels(say: Say): ControlWords {
  const labels = [...document.querySelectorAll('[data-touch-control]')].flatMap((node) => {
    const label = node.textContent.trim() || node.ariaLabel;
    const control = node.getAttribute('data-touch-control') as Control;
    const word = isStick(control) ? 'touchStick' : 'touchButton';
    return label ? [[promptOf(control).icon, say(word, { label })] as const] : [];
  });
  return Object.fromEntries(labels);
}
