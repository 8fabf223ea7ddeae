/**
 * Records a game in Vite's dev server, with no change to its code.
 *
 * @module marblepad/vite
 */
export { pageTapes, type PageTapesOptions, type VitePlugin } from './page-tapes.js';
