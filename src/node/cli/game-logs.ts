import { Console } from 'node:console';

/** Runs `work` while whatever the game logs goes to the standard error, and gives it the real console. */
export async function withGameLogsAside<T>(work: (own: Console) => Promise<T>): Promise<T> {
  const own = console;
  globalThis.console = new Console(process.stderr);
  try {
    return await work(own);
  } finally {
    globalThis.console = own;
  }
}
