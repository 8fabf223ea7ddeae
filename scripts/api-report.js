// Compares every entry point's exports with the committed report. --update rewrites the report.
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { resolve } from 'node:path';
import { entryPoints } from './entry-points.js';

const quiet = { logLevel: 'none' };

for (const entry of Object.keys(entryPoints)) {
  const name = entry.split('/').at(-1);
  const types = resolve(`dist/types/${name}.d.ts`);
  const compilerOptions = {
    strict: true,
    skipLibCheck: true,
    target: 'es2022',
    module: 'nodenext',
  };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: resolve('api-report'),
        reportTempFolder: resolve('build/api-report'),
        // A type that only a signature names is part of the promise too.
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: { default: quiet },
        tsdocMessageReporting: { default: quiet },
      },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: process.argv.includes('--update'),
    printApiReportDiff: true,
    messageCallback: (message) => (message.handled = message.logLevel === 'info'),
  });
  if (!succeeded) process.exitCode = 1;
}
