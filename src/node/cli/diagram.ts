import { printDiagram } from '../../../marbles/print-diagram.js';
import { printTest } from '../../../marbles/print-test.js';
import { FPS_OPTION, type CliCommand } from './command.js';
import { readRecording } from './files.js';

export const diagram: CliCommand = {
  operands: ['FILE'],
  summary: 'Print a short recording as a marble diagram or a vitest test',
  options: { test: { type: 'boolean', help: 'print a whole test' }, fps: FPS_OPTION },
  run([path], flags): number {
    const recording = readRecording(path, flags);
    console.log(flags.test ? printTest(recording).trimEnd() : printDiagram(recording));
    return 0;
  },
};
