import * as t from 'io-ts';
import { decodeOrThrow, finiteNumber } from '../../core/support/decode.js';
import type { PageTape } from '../../page/open-page-tape.js';

/** What the page says of itself. None of it is on the tape. */
const pageCodec = t.type({
  address: t.string,
  locale: t.string,
  pixelRatio: finiteNumber('a pixel ratio', (ratio) => ratio > 0),
});
export type PageFacts = t.TypeOf<typeof pageCodec>;

export interface SpecOptions {
  readonly checksumOf: string | undefined;
  readonly allow: readonly string[] | undefined;
}

const literal = JSON.stringify;

/** A Playwright test of the tape beside it. Whatever came from the page is in it only as a JSON literal. */
export function printSpec(
  name: string,
  { startup, recording }: PageTape,
  facts: unknown,
  options: SpecOptions,
): string {
  const { address, locale, pixelRatio } = decodeOrThrow(pageCodec, facts, 'the page');
  const { origin, pathname, search, hash } = new URL(address);
  const given = [
    'url',
    'update: testInfo',
    ...(options.allow ? [`allow: ${literal(options.allow)}`] : []),
    ...(options.checksumOf ? [`checksumOf: ${options.checksumOf}`] : []),
  ];
  return `import { expect, test } from "@playwright/test";
import { replayPage } from "marblepad/playwright";

// The browser that the tape was made in.
test.use({
  viewport: { width: ${startup.width}, height: ${startup.height} },
  deviceScaleFactor: ${pixelRatio},
  hasTouch: ${startup.hasTouch},
  locale: ${literal(locale)},
  timezoneId: ${literal(startup.timeZone)},
});

test(${literal(`${name} replays`)}, async ({ page, baseURL }, testInfo) => {
  test.setTimeout(${60_000 + 3000 * Math.ceil(recording.duration / 1000)});
  const tape = testInfo.file.replace(/\\.spec\\.\\w+$/, ".tape");
  const url = new URL(${literal(pathname + search + hash)}, baseURL ?? ${literal(origin)}).href;
  const { ok, message } = await replayPage(page, tape, {
${given.map((line) => `    ${line},`).join('\n')}
  });
  expect(ok, message).toBe(true);
});
`;
}
