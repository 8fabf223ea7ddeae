import which from 'which';

const find = (setting, ...names) =>
  process.env[setting] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** The programs that the browser tests need, by Debian package. */
export const programs = {
  chromium: find('CHROMIUM_PATH', 'chromium', 'chromium-browser', 'google-chrome'),
  'firefox-esr': find('FIREFOX_PATH', 'firefox-esr', 'firefox'),
  'webkit2gtk-driver': find('WEBKIT_DRIVER_PATH', 'WebKitWebDriver'),
  xvfb: find('XVFB_PATH', 'Xvfb'),
  xdotool: find('XDOTOOL_PATH', 'xdotool'),
};

export const chromiumArgs = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
