/**
 * A controls menu, prompt icons, and pad navigation for HTML.
 *
 * @module marblepad/ui
 */
export { promptElement } from './icons.js';
export { controlsMenu } from './menu/controls-menu.js';
export type { ControlsMenuOptions } from './menu/menu-context.js';
export { navigateMenu, type NavigationOptions } from './navigation/navigate-menu.js';
export { showAction, type ShowActionOptions } from './show-action.js';
export { showPrompt } from './show-prompt.js';
export { seatWhoPressed, whoPressed, type Presser } from './who-pressed.js';
export { englishWords, type Words } from './words.js';
