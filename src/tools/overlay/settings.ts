/** Under Vite's `base`. */
export const ENDPOINT = '__marblepad';
export const TOKEN_HEADER = 'x-marblepad-token';

export interface OverlaySettings {
  readonly endpoint: string;
  /** Keeps the tapes of projects that share a port apart. */
  readonly game: string;
  readonly allow: readonly string[];
}
