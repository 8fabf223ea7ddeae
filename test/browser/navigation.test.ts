import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyLayout, faultsOf, STYLES } from '../support/layouts.js';
import { focused, pressed, type, useMenuPage } from '../support/menu-page.js';
import { DOWN, EAST, LEFT, padOn, RIGHT, SOUTH, UP, WEST } from '../support/pad-hand.js';

const { open } = useMenuPage();
const SWITCH = { id: 'Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)' };
const [up, down, left, right] = ['Up', 'Down', 'Left', 'Right'].map((name) => `Arrow${name}`);

/** Navigates this HTML in a running game, with its first button focused. */
async function navigate(html, options = {}, setup = {}) {
  const page = await open({ ...setup, isBare: true });
  await page.evaluate(
    ([html, options]) => {
      const root = document.getElementById('menu');
      root.setHTMLUnsafe(html);
      root.onclick = root.onchange = (event) => {
        const [{ value, textContent }] = event.composedPath();
        window.heard.push(`${event.type} ${value || textContent}`);
      };
      window.heard = [];
      window.menu = window.ui.navigateMenu(root, window.controller, {
        onBack: () => window.heard.push('back'),
        ...options,
      });
      root.querySelector('button').focus();
    },
    [html, options],
  );
  return page;
}

const heard = (page) => page.evaluate(() => window.heard.splice(0));
const buttons = (names, style = '') =>
  [...names].map((name) => `<button style="${style}">${name}</button>`).join('');
const grid = (columns, html) =>
  `<div style="display: grid; grid-template-columns: repeat(${columns}, 1fr)">${html}</div>`;
const numbers = (count) => Array.from({ length: count }, (_, at) => `${at + 1}`);

async function path(page, ...keys) {
  const names = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    names.push(await focused(page));
  }
  return names.join(' ');
}

it('reaches every control of generated layouts with the arrows, shows it, and goes back', async () => {
  const page = await navigate('<button></button>');
  await page.addStyleTag({ content: `${STYLES} body { max-width: none !important; }` });
  const numRuns = 120 * Number(process.env.RUNS_FACTOR ?? 1);
  let total = 0;
  await fc.assert(
    fc.asyncProperty(anyLayout, async (html) => {
      const { faults, count } = await page.evaluate(faultsOf, html);
      total += count;
      expect(faults).toEqual([]);
    }),
    // Shrinking a layout takes minutes.
    { seed: Number(process.env.SEED ?? 20261225), numRuns, endOnFailure: true },
  );
  expect(total / numRuns).toBeGreaterThan(12);
}, 300_000);

describe('the arrows', () => {
  it.each([
    [
      'Back under it',
      (list) => `<div style="height: 100px; overflow: auto">${list}</div>${buttons(['Back'])}`,
    ],
    [
      'a sticky footer',
      (list) =>
        `<div style="height: 100px; overflow: auto">${list}<div style="position: sticky; bottom: 0; background: gray">${buttons(['Back'])}</div></div>`,
    ],
    [
      'a bar fixed over the page',
      (list) =>
        `${list.replaceAll('block', 'block; height: 200px')}<div style="position: fixed; bottom: 0">${buttons(['Back'])}</div>`,
    ],
  ])('go through every row of a scrolling list with %s, and round', async (_, around) => {
    const page = await navigate(around(buttons(numbers(9), 'display: block')));
    expect(await path(page, ...Array(10).fill(down))).toBe('2 3 4 5 6 7 8 9 Back 1');
  });

  it('stay in their column, past a wide row and a gap', async () => {
    const wide = buttons('w', 'grid-column: 1 / -1');
    const page = await navigate(
      grid(3, `${buttons('abc')}${wide}${buttons('def')}${buttons('gh')}<i></i>${buttons('ijk')}`),
    );
    expect(await path(page, right, right, down, down, down, up, up, up)).toBe('b c w f k f w c');
  });

  it('stop at a lone control that is out of line', async () => {
    const line = (name, side) => `<div style="text-align: ${side}">${buttons(name)}</div>`;
    const page = await navigate(line('a', 'left') + line('b', 'right') + line('c', 'left'));
    expect(await path(page, down, down)).toBe('b c');
  });

  it.each([
    [
      'elements',
      `<div style="display: flex"><nav>${buttons('abcd', 'display: block; height: 60px')}</nav><div>${buttons('xyz')}</div></div>`,
    ],
    [
      'one grid',
      grid(
        3,
        [...'abcd'].map((name, at) => buttons(name, `grid-area: ${at + 1} / 1`)).join('') +
          buttons('xy'),
      ),
    ],
  ])('go from a sidebar into short content and back, where those are %s', async (_, html) => {
    const page = await navigate(html);
    expect(await path(page, down, down, down, right, right, left, left)).toBe('b c d x y x d');
  });

  it('wrap in a list of tabs, and enter it at the selected one', async () => {
    const tabs = [...'xyz'].map(
      (name) => `<div role="tab" tabindex="-1" aria-selected="${name === 'y'}">${name}</div>`,
    );
    const page = await navigate(
      `${buttons('a')}<div role="tablist" style="display: flex; gap: 9px">${tabs.join('')}</div>`,
    );
    expect(await path(page, down, right, right)).toBe('y z x');
  });

  it('leave a text field at the end of its text, and leave a widget the keys that it handles', async () => {
    const page = await navigate(
      `${buttons('a')}<input aria-label="name" value="ab"><button onkeydown="event.preventDefault()">b</button>${buttons('c')}`,
    );
    expect(await path(page, right, 'Home', right, right, right, right)).toBe(
      'name name name name b b',
    );
  });
});

describe('the focus', () => {
  it.each(['remove()', 'disabled = true', 'hidden = true'])(
    'goes to the nearest control after %s',
    async (change) => {
      const page = await navigate(grid(1, buttons('abcd')));
      await type(page, down, down);
      await page.evaluate(`document.activeElement.${change}`);
      await expect.poll(() => focused(page)).toBe('d');
      expect(await heard(page)).toEqual([]);
    },
  );

  it('starts on `autofocus`, and comes back when a menu over it closes', async () => {
    const page = await open({ isBare: true });
    await page.evaluate(() => {
      const root = document.getElementById('menu');
      root.innerHTML = '<p><button>a</button><button>b</button><button>c</button><p></p>';
      const [first, second] = root.children;
      const [, b, c] = first.children;
      // Set so late, the browser does not act on it.
      b.autofocus = true;
      window.ui.navigateMenu(first, window.controller);
      c.onclick = () => {
        second.innerHTML = '<button>x</button>';
        const over = window.ui.navigateMenu(second, window.controller, {
          onBack: () => over.unsubscribe(),
        });
        over.add(() => second.replaceChildren());
      };
    });
    for (const [keys, name] of [
      [[], 'b'],
      [[right, 'Enter'], 'x'],
      [['Escape'], 'c'],
    ]) {
      await type(page, ...keys);
      await expect.poll(() => focused(page)).toBe(name);
    }
  });

  it('loses no press to a menu that is redrawn at every frame', async () => {
    const page = await navigate(grid(1, buttons('abcd')), { delay: 60_000 });
    await page.evaluate(() => {
      const root = document.getElementById('menu');
      const html = root.innerHTML;
      const poll = navigator.getGamepads.bind(navigator);
      navigator.getGamepads = () => ((root.innerHTML = html), poll());
    });
    await padOn(page).tap(DOWN, DOWN, SOUTH);
    expect(await heard(page)).toEqual(['click c']);
  });

  it('stays in a modal dialog, which alone gets Escape and the back button', async () => {
    const page = await navigate(`${buttons('ab')}<dialog>${grid(1, buttons('xy'))}</dialog>`);
    const show = () => page.evaluate(() => document.querySelector('dialog').showModal());
    await show();
    expect(await path(page, down, down, 'Escape')).toBe('y x a');
    await show();
    await padOn(page).tap(DOWN, SOUTH, EAST);
    expect([await focused(page), await heard(page)]).toEqual(['a', ['click y']]);
  });
});

describe('a pad', () => {
  it('works sliders, lists, numbers and the buttons of a shadow root, with repeats', async () => {
    const page =
      await navigate(`<button>a</button> <button disabled>x</button> <button>b</button><br>
      <input type="range" aria-label="volume" value="50" step="10"><br>
      <select aria-label="level"><option>easy<option disabled>locked<option>hard</select><br>
      <input type="number" value="2" max="3">
      <div><template shadowrootmode="open"><button>inside</button></template></div>`);
    const hand = padOn(page);
    await hand.tap(RIGHT, SOUTH, DOWN);
    await hand.tilt(0, 1);
    await expect.poll(() => page.inputValue('[type=range]')).toBe('100');
    await hand.tilt(0, 0);
    await hand.tap(DOWN, RIGHT, DOWN, RIGHT, RIGHT, DOWN, SOUTH, EAST);
    expect(await heard(page)).toEqual([
      'click b',
      ...[60, 70, 80, 90, 100].map((value) => `change ${value}`),
      'change hard',
      'change 3',
      'click inside',
      'back',
    ]);
  });

  it('makes one move for a push 35° off straight down, or for two directions of the d-pad', async () => {
    const sliders = [...'xyz'].map((name) => `<input type="range" aria-label="${name}">`).join('');
    const page = await navigate(grid(1, buttons('a') + sliders), { delay: 60_000 });
    const hand = padOn(page);
    await hand.tap(DOWN);
    await hand.push([0.57, 0.82], [0.75, 0.66], [0, 0]);
    await hand.hold(DOWN);
    await hand.tap(LEFT);
    expect([await focused(page), await heard(page)]).toEqual(['z', []]);
  });

  it("confirms with A on Nintendo's pads", async () => {
    const page = await navigate(buttons('a'));
    await padOn(page, 0, SWITCH).tap(EAST, SOUTH);
    expect(await heard(page)).toEqual(['click a', 'back']);
  });
});

describe('the game', () => {
  it.each([false, true])(
    'hears nothing of a menu, nor the press that closes it (resume: %s)',
    async (resume) => {
      const page = await navigate(grid(1, buttons('ab')), {}, { resume });
      const hand = padOn(page);
      await page.evaluate(
        () => (document.getElementById('menu').onclick = () => window.menu.unsubscribe()),
      );
      await hand.push([0, 1], [0, 0]);
      await hand.tap(SOUTH);
      expect(await pressed(page)).toEqual([]);
      await hand.tap(SOUTH);
      expect(await pressed(page)).toEqual(['jump']);
    },
  );

  it('has its controls back while the menu is hidden', async () => {
    const page = await navigate(buttons('a'));
    const hand = padOn(page);
    for (const hidden of [true, false]) {
      await page.evaluate((hidden) => (document.getElementById('menu').hidden = hidden), hidden);
      await hand.plugIn();
      await hand.tap(SOUTH);
    }
    expect(await pressed(page)).toEqual(['jump']);
  });

  it("goes on for the others under one player's menu", async () => {
    const page = await navigate(buttons('ab'), { player: 2 }, { players: { join: ['PadWest'] } });
    const [first, second] = [padOn(page, 0), padOn(page, 1)];
    for (const hand of [first, second]) await hand.tap(WEST);
    await first.tap(RIGHT, SOUTH);
    await second.tap(SOUTH);
    expect([await pressed(page), await heard(page)]).toEqual([['jump'], ['click a']]);
  });
});

describe("players' own menus", () => {
  /** Opens one for each of these players, whose buttons are `1a`, `1b`, `1c` and so on. */
  const openBags = (page, ...players) =>
    page.evaluate((players) => {
      window.heard = [];
      for (const player of players) {
        const root = document.getElementById('menu').appendChild(document.createElement('p'));
        root.innerHTML = [...'abc'].map((name) => `<button>${player}${name}</button>`).join('');
        root.onclick = ({ target }) => window.heard.push(target.textContent);
        const onBack = () => window.heard.push(`${player} back`);
        window.ui.navigateMenu(root, window.controller, { player, onBack, delay: 60_000 });
        root.firstChild.focus();
      }
    }, players);

  it('are worked side by side, and leave a third player the game and its Space', async () => {
    const page = await open({ isBare: true, players: { join: ['PadWest', 'KeyJ'] } });
    const [first, second] = [padOn(page, 0), padOn(page, 1)];
    for (const hand of [first, second]) await hand.tap(WEST);
    await type(page, 'KeyJ');
    await openBags(page, 1, 2);
    await first.hold(RIGHT);
    await second.tap(RIGHT, RIGHT);
    await type(page, left, 'Space', 'Enter');
    await page.evaluate(() =>
      window.standIn.pads.forEach((pad) => pad && (pad.buttons[0].value = 1)),
    );
    await expect.poll(() => page.evaluate(() => window.heard.length)).toBe(2);
    await first.tap(EAST);
    expect([await heard(page), await pressed(page)]).toEqual([['1b', '2c', '1 back'], ['jump']]);
    expect(await page.locator('[data-cursor]').allTextContents()).toEqual(['1b', '2c']);
  });

  it('stay kept from the game when seats are swapped, and keep a modal dialog to its player', async () => {
    const page = await open({ isBare: true, players: { join: ['PadWest'] } });
    const [first, second] = [padOn(page, 0), padOn(page, 1)];
    for (const hand of [second, first]) await hand.tap(WEST);
    await openBags(page, 1, 2);
    await page.evaluate(() => window.controller.swapSeats(1, 2));
    await first.tap(RIGHT, RIGHT, SOUTH);
    await page.evaluate(() => {
      const root = document.querySelector('#menu p');
      root.insertAdjacentHTML('afterbegin', '<dialog><button>Yes</button></dialog>');
      root.firstChild.showModal();
    });
    await second.tap(SOUTH, EAST);
    await first.tap(SOUTH, EAST, SOUTH);
    await second.tap(SOUTH);
    expect([await heard(page), await pressed(page)]).toEqual([['1c', 'Yes', '1c', '2a'], []]);
  });

  it("take the keys over everyone's menu, and let Enter into and out of a text field", async () => {
    const page = await navigate(buttons('x'), {}, { players: { join: ['KeyJ'] } });
    await page.evaluate(() => {
      window.controller.join('keyboard');
      const root = document.body.appendChild(document.createElement('p'));
      root.innerHTML =
        '<input><button onclick="heard.push(this.previousSibling.value)">ok</button>';
      window.ui.navigateMenu(root, window.controller, { player: 1 });
    });
    await type(page, 'Enter', 'w', 'Space', 'a', 'Enter', right, 'Enter');
    expect([await heard(page), await pressed(page)]).toEqual([['w a'], []]);
  });

  it('let each share of the keyboard choose a seat by its own join key', async () => {
    const players = { keyboardSeats: [['Space'], ['Enter']] };
    const page = await navigate(buttons('12'), {}, { players });
    await page.evaluate(() => {
      window.controller.setJoining(false);
      document.getElementById('menu').onclick = ({ target }) =>
        window.ui.seatWhoPressed(window.controller, { at: Number(target.textContent) });
    });
    await type(page, 'Enter', right, 'Space');
    const shares = await page.evaluate(() =>
      window.controller.status().players.seats.map(({ share }) => share),
    );
    expect(shares).toEqual([1, 0]);
  });

  it("take a share's own keys, and not the other's", async () => {
    const keyboardSeats = [
      ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyF'],
      [left, right, 'Space'],
    ];
    const page = await open({ isBare: true, players: { keyboardSeats } });
    await type(page, 'KeyW', right);
    await openBags(page, 1);
    await type(page, right, 'Space', 'KeyD', 'KeyF', 'Escape');
    expect([await heard(page), await pressed(page)]).toEqual([['1b', '1 back'], ['jump']]);
  });
});

describe('a guarded screen', () => {
  it('ignores each device until that one has been quiet', async () => {
    const page = await open({ isBare: true });
    const [masher, other] = [padOn(page, 0), padOn(page, 1)];
    const wait = (ms) => page.evaluate((ms) => window.controller.clock.advanceBy(ms), ms);
    await page.keyboard.down('Space');
    await page.evaluate(() => {
      const root = document.getElementById('menu');
      root.innerHTML = '<button>a</button><br><button>b</button>';
      root.onclick = ({ target }) => window.heard.push(target.textContent);
      window.heard = [];
      // From here on, time passes only as the test says.
      window.loop.unsubscribe();
      const poll = () => (window.controller.update(0), requestAnimationFrame(poll));
      poll();
      window.ui.navigateMenu(root, window.controller, { guard: true });
      root.firstChild.focus();
    });
    await page.keyboard.down('Space');
    await page.keyboard.up('Space');
    for (let round = 0; round < 3; round++) {
      await masher.tap(UP, SOUTH);
      await type(page, down, 'Space', 'Enter');
      await page.getByText('b', { exact: true }).dispatchEvent('pointerdown');
      await page.getByText('b', { exact: true }).dispatchEvent('click', { detail: 1 });
      await wait(600);
    }
    expect([await focused(page), await heard(page)]).toEqual(['a', []]);
    expect(await page.getAttribute('#menu', 'data-guarded')).toBe('');
    await other.tap(DOWN, SOUTH);
    await wait(200);
    await masher.tap(UP, SOUTH);
    await type(page, 'Space');
    expect(await heard(page)).toEqual(['b', 'a', 'a']);
    expect(await page.getAttribute('#menu', 'data-guarded')).toBeNull();
  });
});
