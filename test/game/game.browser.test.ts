import { afterEach, expect, test } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import { Follow } from '../../components/follow.ts';
import { Walker } from '../../components/walker.ts';
import { useInput } from '../../src/engine/input.ts';
import { useSettings } from '../../src/engine/settings.ts';
import { useConversation } from '../../src/game/conversation.ts';
import { game } from '../../src/game/index.ts';
import { useNotices } from '../../src/game/notices.ts';
import { bearingTo, distanceTo, usePlaces } from '../../src/game/places.ts';
import { useStory } from '../../src/game/story.ts';
import { gameIdentity } from '../../src/platform/identity.ts';
import { useCamera } from '../../src/render/camera.ts';
import { ambience } from '../../systems/ambience/index.ts';
import { useSounds } from '../../systems/audio/sounds.ts';
import { followCamera } from '../../systems/camera/index.ts';
import { menu } from '../../systems/menu/index.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { player } from '../../systems/player/index.ts';
import { usePlayer } from '../../systems/player/player.ts';
import { steering } from '../../systems/steering/index.ts';
import { triggers } from '../../systems/triggers/index.ts';
import { walker } from '../../systems/walker/index.ts';
import { drawnApp } from '../support/browser.ts';

const read = async (path) => new Uint8Array(await (await fetch(`/assets/${path}`)).arrayBuffer());
const valley = await (await fetch('/assets/levels/valley.json')).json();
const flatten = (thing) => ({ ...thing, position: thing.position.with(1, 0) });
/** The valley's markers and people on bare level ground, with nothing to draw. */
const level = {
  version: 2,
  terrain: { size: valley.terrain.size },
  lighting: valley.lighting,
  characterModels: valley.characterModels,
  models: valley.models,
  start: flatten(valley.start),
  entities: valley.entities.filter(({ Marker, name }) => Marker || name?.startsWith('mill-')).map(flatten),
};

const KEY = `${gameIdentity().id}:progress-valley`;
afterEach(() => localStorage.clear());

async function load(query = '', more = []) {
  const plugins = [player, game, navigation, steering, walker, triggers, followCamera, menu, ...more];
  const { app } = await drawnApp({ level, read, plugins, query, width: 32, height: 24 });
  const run = (seconds) => {
    for (let frame = 0; frame < seconds * 20; frame++) app.step(1 / 20);
  };
  const type = async (keys) => {
    await userEvent.keyboard(keys);
    run(0.1);
  };
  run(0.1);
  return { app, run, type, me: usePlayer(app) };
}

/** An element's text, or undefined if it cannot be seen. */
function seen(selector) {
  const node = document.querySelector(selector);
  return node?.checkVisibility() ? node.textContent : undefined;
}
const buttons = () =>
  [...document.querySelectorAll('.ui-layer:not([hidden]) nav button')].map((node) => node.textContent);

test('a player starts, talks, pauses, reloads and carries on', async () => {
  const { app, run, type, me } = await load();
  expect([seen('.title h1'), seen('.compass')]).toEqual(['Highmeadow', undefined]);
  expect(buttons()).toEqual(['Begin', 'Settings', 'Benchmark']);
  await type('{Enter}');
  expect([seen('.title'), seen('.compass-label'), seen('.hud-hint.shown')]).toEqual([
    undefined,
    'Pip · 20 m',
    'WASD to run',
  ]);

  const pip = usePlaces(app).at('spot-child');
  Follow.yaw[useCamera(app)] = bearingTo(me, pip);
  await type('{w>}');
  run(2.35);
  await type('{/w}');
  run(0.5);
  expect(seen('.hud-prompt.shown')).toBe('E Talk to Pip');
  await type('e');
  run(0.4);
  expect(seen('.speech h2')).toBe('Pip');
  expect(seen('.speech span')).toMatch(/^A travel.{0,8}$/);
  await type('e');
  expect(seen('.speech span')).toMatch(/All five!$/);

  await type('{Escape}');
  await expect.poll(buttons, { timeout: 20_000 }).toContain('Resume');
  expect([app.time.paused, seen('.speech')]).toEqual([true, undefined]);
  await type('{Enter}');
  await expect.poll(() => app.time.paused).toBe(false);
  run(0.1);
  expect(seen('.speech span')).toMatch(/All five!$/);
  for (let press = 0; press < 5; press++) await type('e');
  expect(seen('.speech')).toBeUndefined();
  expect(seen('.compass-label')).toMatch(/^Grandpa Alder · 1\d0 m$/);
  app.dispose();

  const second = await load();
  expect(buttons().slice(0, 2)).toEqual(['Continue', 'New game']);
  await second.type('{ArrowDown}');
  await second.type('{Enter}');
  expect(buttons()).toEqual(['Keep my game', 'Start again']);
  await second.type('{Enter}');
  await second.type('{Enter}');
  expect(useStory(second.app).progress.met).toEqual(['Pip']);
  expect(distanceTo(second.me, pip)).toBeLessThan(2.6);
  second.app.dispose();

  const third = await load();
  for (const key of ['{ArrowDown}', '{Enter}', '{ArrowDown}', '{Enter}']) await third.type(key);
  expect(JSON.parse(localStorage.getItem(KEY)).data.met).toEqual([]);
});

test('the title tells of a damaged save', async () => {
  localStorage.setItem(KEY, '\u0000');
  await load();
  expect(seen('.title .ui-note')).toContain('kept aside');
  expect(localStorage.getItem(`${KEY}.damaged.1`)).toBe('\u0000');
});

test('the HUD names the player’s own controls, keeps text as text, and leaves the page alone when still', async () => {
  const { app, run, type } = await load();
  await type('{Enter}');
  useSettings(app).set({ bindings: { forward: ['KeyI'] } });
  useNotices(app).caption.show('<b>loud</b>', 99);
  run(0.1);
  expect([seen('.hud-hint.shown'), seen('.hud-caption.shown')]).toEqual(['IASD to run', '<b>loud</b>']);

  const observer = new MutationObserver(() => {});
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  run(2);
  expect(observer.takeRecords()).toEqual([]);
  useInput(app).turn(0.3, 0);
  run(0.1);
  expect(new Set(observer.takeRecords().map(({ attributeName }) => attributeName))).toEqual(new Set(['style']));
});

test('names and dialogue stay text', async () => {
  const { app, run, type, me } = await load();
  await type('{Enter}');
  useConversation(app).begin(me, '<i>Pip</i>', [['happy', '<b>a</b> &amp;']]);
  run(2);
  expect([seen('.speech h2'), seen('.speech span')]).toEqual(['<i>Pip</i>', '<b>a</b> &amp;']);
  expect(document.querySelector('.speech-aloud').textContent).toBe('<b>a</b> &amp;');
});

test.each([
  [360, 640],
  [640, 360],
])('on a phone of %i by %i, nothing overlaps or leaves the screen', async (width, height) => {
  await page.viewport(width, height);
  const { app, run, type } = await load();
  await type('{Enter}');
  dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'touch' }));
  await expect.poll(() => document.querySelector('.touch'), { timeout: 20_000 }).toBeTruthy();
  useNotices(app).advice.show('Hang it in the square. With a bell, the wind runs at your heels');
  run(0.1);
  const nodes = document.querySelectorAll('.compass, .hud-bells, .hud-hint, .touch-button, .touch-stick');
  const boxes = [...nodes].map((node) => node.getBoundingClientRect());
  expect(boxes.length).toBeGreaterThan(8);
  for (const [i, a] of boxes.entries()) {
    expect(Math.min(a.left, a.top, width - a.right, height - a.bottom, a.width - 1)).toBeGreaterThanOrEqual(0);
    const overlaps = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes.slice(0, i).findIndex(overlaps), nodes[i].className).toBe(-1);
  }
});

test('the map opens from a key and from the pause menu, is worked by keys, and fits a phone', async () => {
  await page.viewport(375, 667);
  const { app, run, type } = await load();
  await type('{Enter}');
  run(2);
  await type('m');
  await expect.poll(() => seen('.map-pin.tracked'), { timeout: 20_000 }).toBe('Pip');
  expect(app.time.paused).toBe(true);
  for (const node of document.querySelectorAll('.map, .map button, .map-arrow')) {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    expect(Math.min(left, top, 375 - right, 667 - bottom), node.className).toBeGreaterThanOrEqual(0);
  }
  const [view, canvas, arrow] = ['.map-view', '.map canvas', '.map-arrow'].map((name) => document.querySelector(name));
  const inkAt = (x, y) => canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3];
  expect(inkAt(arrow.offsetLeft / view.scrollWidth, arrow.offsetTop / view.scrollHeight)).toBeGreaterThan(190);
  expect(inkAt(0.1, 0.1)).toBeLessThan(25);
  const { scrollLeft } = view;
  await type('{ArrowLeft>}');
  await type('{/ArrowLeft}');
  expect(view.scrollLeft).toBeLessThan(scrollLeft - 30);
  await type('{Enter}');
  expect(view.scrollWidth).toBe(view.clientWidth);
  await type('m');
  await expect.poll(() => app.time.paused).toBe(false);

  await type('{Escape}');
  await expect.poll(buttons, { timeout: 20_000 }).toContain('Map');
  await userEvent.click(page.getByRole('button', { name: 'Map' }));
  await expect.poll(() => seen('.map')).toBeDefined();
  await type('{Escape}');
  await expect.poll(() => [seen('.map'), app.time.paused]).toEqual([undefined, false]);
  app.dispose();
});

test('a pad works the map, and the buttons that leave it or the favours do nothing else', async () => {
  await page.viewport(640, 360);
  const { app, run, me } = await load();
  const hold = (control) => {
    for (const value of [1, 0]) {
      useInput(app).setControl(control, value);
      run(0.1);
    }
  };
  hold('Pad0');
  run(2);
  hold('Pad4');
  await expect.poll(() => seen('.map-pin.tracked'), { timeout: 20_000 }).toBe('Pip');
  const view = document.querySelector('.map-view');
  const { scrollLeft } = view;
  hold('Axis0-');
  expect(view.scrollLeft).toBeLessThan(scrollLeft - 30);
  hold('Pad3');
  expect(seen('.map-pin.tracked')).toBe('Grandpa Alder');
  hold('Pad1');
  await expect.poll(() => app.time.paused).toBe(false);

  hold('Pad9');
  await expect.poll(buttons, { timeout: 20_000 }).toContain('Favours');
  await userEvent.click(page.getByRole('button', { name: 'Favours' }));
  await expect.poll(buttons).toEqual(['Back to the valley']);
  hold('Pad0');
  await expect.poll(() => app.time.paused).toBe(false);
  run(0.5);
  const others = [Walker.jumps[me], Follow.firstPerson[useCamera(app)], useNotices(app).caption.text];
  expect(others).toEqual([0, 0, '']);
});

test('a menu’s buttons click, and those of a touch screen do not', async () => {
  const { app, run } = await load('', [ambience]);
  const heard = [];
  useSounds(app).played.listen(({ file, bus }) => bus === 'interface' && heard.push(file));
  document.querySelector('.title button').click();
  dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'touch' }));
  await expect.poll(() => document.querySelector('.touch'), { timeout: 20_000 }).toBeTruthy();
  run(0.1);
  document.querySelector('[data-action=jump]').click();
  expect(heard).toEqual(['sounds/ui-confirm.ogg']);
});

test('a staged page has no title and no HUD', async () => {
  await load('eye=0,2,9');
  expect(document.querySelector('.title, .hud')).toBeNull();
});
