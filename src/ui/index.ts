/**
 * A controls menu, prompt icons, and pad navigation for HTML.
 *
 * @module marblepad/ui
 */
export { controlsMenu } from './controls-menu.js';
export type { ControlsMenuOptions } from './menu-context.js';
export { promptElement } from './icons.js';
export { navigateMenu, type NavigationOptions } from './navigation.js';
export { showPrompt } from './show-prompt.js';
export { englishWords, type Words } from './words.js';
