/** The buttons of the standard gamepad layout, by index. */
export const PAD_BUTTONS = [
  'PadSouth',
  'PadEast',
  'PadWest',
  'PadNorth',
  'PadLeftBumper',
  'PadRightBumper',
  'PadLeftTrigger',
  'PadRightTrigger',
  'PadSelect',
  'PadStart',
  'PadLeftClick',
  'PadRightClick',
  'PadUp',
  'PadDown',
  'PadLeft',
  'PadRight',
  'PadHome',
] as const;

export type PadButton = (typeof PAD_BUTTONS)[number];
