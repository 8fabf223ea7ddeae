import { programs } from './programs.js';

export default function reportMissingPrograms() {
  const missing = Object.keys(programs).filter((name) => !programs[name]);
  if (missing.length === 0) return;
  const line = `Skipping the browser tests that need ${missing.join(', ')}. To get them: apt-get install ${missing.join(' ')}`;
  if (process.env.CI) throw new Error(`In CI a skip fails. ${line}`);
  console.warn(line);
}
