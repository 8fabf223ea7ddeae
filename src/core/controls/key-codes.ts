/** `KeyboardEvent.code` values in runs of consecutive USB HID usages, by each run's first usage. */
// prettier-ignore
export const HID_KEY_RUNS = {
  4: [
    'KeyA', 'KeyB', 'KeyC', 'KeyD', 'KeyE', 'KeyF', 'KeyG', 'KeyH', 'KeyI', 'KeyJ', 'KeyK', 'KeyL',
    'KeyM', 'KeyN', 'KeyO', 'KeyP', 'KeyQ', 'KeyR', 'KeyS', 'KeyT', 'KeyU', 'KeyV', 'KeyW', 'KeyX',
    'KeyY', 'KeyZ', 'Digit1', 'Digit2', 'Digit3', 'Digit4', 'Digit5', 'Digit6', 'Digit7', 'Digit8',
    'Digit9', 'Digit0', 'Enter', 'Escape', 'Backspace', 'Tab', 'Space', 'Minus', 'Equal',
    'BracketLeft', 'BracketRight', 'Backslash',
  ],
  51: [
    'Semicolon', 'Quote', 'Backquote', 'Comma', 'Period', 'Slash', 'CapsLock', 'F1', 'F2', 'F3',
    'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12', 'PrintScreen', 'ScrollLock', 'Pause',
    'Insert', 'Home', 'PageUp', 'Delete', 'End', 'PageDown', 'ArrowRight', 'ArrowLeft',
    'ArrowDown', 'ArrowUp', 'NumLock', 'NumpadDivide', 'NumpadMultiply', 'NumpadSubtract',
    'NumpadAdd', 'NumpadEnter', 'Numpad1', 'Numpad2', 'Numpad3', 'Numpad4', 'Numpad5', 'Numpad6',
    'Numpad7', 'Numpad8', 'Numpad9', 'Numpad0', 'NumpadDecimal', 'IntlBackslash', 'ContextMenu',
    'Power', 'NumpadEqual', 'F13', 'F14', 'F15', 'F16', 'F17', 'F18', 'F19', 'F20', 'F21', 'F22',
    'F23', 'F24', 'Open', 'Help',
  ],
  119: ['Select'],
  121: [
    'Again', 'Undo', 'Cut', 'Copy', 'Paste', 'Find', 'AudioVolumeMute', 'AudioVolumeUp',
    'AudioVolumeDown',
  ],
  133: ['NumpadComma'],
  135: ['IntlRo', 'KanaMode', 'IntlYen', 'Convert', 'NonConvert'],
  144: ['Lang1', 'Lang2', 'Lang3', 'Lang4', 'Lang5'],
  155: ['Abort'],
  163: ['Props'],
  182: ['NumpadParenLeft', 'NumpadParenRight'],
  187: ['NumpadBackspace'],
  208: [
    'NumpadMemoryStore', 'NumpadMemoryRecall', 'NumpadMemoryClear', 'NumpadMemoryAdd',
    'NumpadMemorySubtract',
  ],
  216: ['NumpadClear', 'NumpadClearEntry'],
  224: [
    'ControlLeft', 'ShiftLeft', 'AltLeft', 'MetaLeft', 'ControlRight', 'ShiftRight', 'AltRight',
    'MetaRight',
  ],
} as const;

/** Codes that have no usage on the HID keyboard page. */
// prettier-ignore
export const OTHER_KEYS = [
  'BrowserBack', 'BrowserFavorites', 'BrowserForward', 'BrowserHome', 'BrowserRefresh',
  'BrowserSearch', 'BrowserStop', 'Eject', 'Fn', 'FnLock', 'LaunchApp1', 'LaunchApp2',
  'LaunchMail', 'MediaPlayPause', 'MediaSelect', 'MediaStop', 'MediaTrackNext',
  'MediaTrackPrevious', 'Sleep', 'WakeUp', 'Unidentified',
] as const;
