// Against stand-ins for each form of `requestPointerLock`. test/browser has the real one.
import { mouseLook, pointerLock } from 'marblepad';
import { NEVER } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { fire, listenTo, mount, pretend, watchListeners } from '../support/dom.js';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

describe.each([
  ['a promise', true],
  ['nothing', false],
])('where the request returns %s', (_, hasPromise) => {
  function setUp() {
    const [element] = mount('<div><button></button></div>');
    const pending = [];
    const request = vi.fn(() => {
      const answer = Promise.withResolvers();
      pending.push(answer);
      return hasPromise ? answer.promise : undefined;
    });
    const lock = (locked) => {
      pretend(document, 'pointerLockElement', locked);
      fire('pointerlockchange', {}, document);
    };
    pretend(element, 'requestPointerLock', request);
    pretend(document, 'exitPointerLock', () => lock(null));
    return {
      element,
      request,
      click: () => fire('click', {}, element),
      async grant() {
        pending.shift().resolve();
        lock(element);
        await nextTask();
      },
      async refuse() {
        const answer = pending.shift();
        if (hasPromise) answer.reject(new DOMException('Refused.'));
        await nextTask();
        fire('pointerlockerror', {}, document);
      },
    };
  }

  it('tells of each refusal once', async () => {
    const { element, click, grant, refuse } = setUp();
    const { events } = listenTo(pointerLock(element));
    for (const answer of [refuse, refuse, grant]) {
      click();
      await answer();
    }
    expect(events).toEqual([false, false, false, true]);
  });

  it("tells mouseLook's game too", async () => {
    const { element, click, grant, refuse } = setUp();
    const onLock = vi.fn();
    listenTo(NEVER.pipe(mouseLook(element, { onLock })));
    for (const answer of [refuse, grant]) {
      click();
      await answer();
    }
    expect(onLock.mock.calls).toEqual([[false], [true]]);
  });

  it.each(['grant', 'refuse'])('leaves nothing when unsubscribed before the %s', async (answer) => {
    const browser = setUp();
    const remaining = watchListeners();
    const { subscription } = listenTo(pointerLock(browser.element, { unadjustedMovement: true }));
    browser.click();
    subscription.unsubscribe();
    await browser[answer]();
    expect([document.pointerLockElement, remaining()]).toEqual([null, []]);
    expect(browser.request).toHaveBeenCalledOnce();
  });

  it.runIf(hasPromise)('is no refusal to lack unadjusted movement', async () => {
    const { element, click, grant, refuse } = setUp();
    const { events } = listenTo(pointerLock(element, { unadjustedMovement: true }));
    click();
    await refuse();
    await grant();
    expect(events).toEqual([false, true]);
  });

  it('does not lock at a click on a button in the element', () => {
    const { element, request } = setUp();
    listenTo(pointerLock(element));
    fire('click', {}, element.firstChild);
    expect(request).not.toHaveBeenCalled();
  });
});

it('tells of a refusal where there is no pointer lock', async () => {
  const [element] = mount('<canvas></canvas>');
  pretend(element, 'requestPointerLock', undefined);
  const { events } = listenTo(pointerLock(element));
  fire('click', {}, element);
  await nextTask();
  expect(events).toEqual([false, false]);
});
