/** Games on one origin, as on itch.io, share its storage. A name keeps theirs apart. */
export interface GameName {
  readonly game?: string;
  /** Takes over what was stored before the game had its name, and leaves the original. Default: false. */
  readonly adopt?: boolean;
}
