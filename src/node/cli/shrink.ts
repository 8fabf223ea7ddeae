import { Console } from 'node:console';
import { printTest } from '../../../marbles/print-test.js';
import { shrink as shrinkRecording } from '../../../marbles/shrink.js';
import { refusePageTape } from '../../core/events/page-tapes.js';
import { printable } from '../../core/support/result.js';
import { countFlag, FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import { failureIn } from './failure.js';
import { checkOutput, fpsOf, outputFormatOf, readRecording, writeRecording } from './files.js';
import { lossesToStem } from './stem-losses.js';

export const shrink: CliCommand = {
  operands: ['FILE', 'GAME'],
  summary: 'Shrink a recording that crashes a game, and print it as a test',
  options: {
    out: {
      type: 'string',
      value: 'FILE',
      help: 'also save the shrunk recording (.tape, .jsonl or .stem)',
    },
    tries: { type: 'string', value: 'N', help: 'the most replays (default: 1000)' },
    fps: FPS_OPTION,
    force: FORCE_OPTION,
  },
  async run([path, gamePath], flags): Promise<number> {
    const maxTries = countFlag(flags, 'tries', 1) ?? 1000;
    const out = flags.out as string | undefined;
    const format = out && outputFormatOf(out, flags);
    if (out) checkOutput(out, flags, path, gamePath);
    const recording = readRecording(path, flags);
    refusePageTape(recording);
    // The standard output is the test, so whatever the game logs must go elsewhere.
    globalThis.console = new Console(process.stderr);
    const { fails, source } = await failureIn(gamePath, recording);
    if (!fails) {
      console.error(
        `marblepad: ${printable(path)} does not fail to begin with, so there is nothing to shrink.`,
      );
      return 1;
    }
    let spent = 0;
    const small = await shrinkRecording(recording, fails, {
      maxTries,
      onProgress({ tries, events }): void {
        spent = tries;
        if (tries % 50 === 0) console.error(`${tries} tries: ${events} events`);
      },
    });
    const caveat = spent === maxTries ? ' The tries ran out, so it may shrink further.' : '';
    console.error(
      `Shrank ${recording.events.length} events to ${small.events.length} in ${spent} tries.${caveat}`,
    );
    try {
      if (out) {
        // The search may have been long enough for a file to appear.
        checkOutput(out, flags, path, gamePath);
        writeRecording(out, small, flags);
        const losses = format === 'stem' ? lossesToStem(small, fpsOf(flags)) : [];
        if (losses.length > 0)
          console.error(
            [`${printable(out)} may not fail, since Stem loses:`, ...losses].join('\n  '),
          );
      }
    } finally {
      process.stdout.write(printTest(small, source));
    }
    return 0;
  },
};
