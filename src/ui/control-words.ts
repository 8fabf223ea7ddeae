// Apart from the menu's words, so that a game that shows only prompts does not ship those.

/** Labels of controls, by the names of their icons. */
export type ControlWords = Readonly<Record<string, string>>;

export const englishControlWords: Readonly<Record<string, string>> = {
  'generic-south': 'Bottom button',
  'generic-east': 'Right button',
  'generic-west': 'Left button',
  'generic-north': 'Top button',
  'generic-select': 'Select',
  'generic-start': 'Start',
  'generic-home': 'Home',
};

export const controlWordsOf = (given: ControlWords | undefined): ControlWords => ({
  ...englishControlWords,
  ...given,
});
