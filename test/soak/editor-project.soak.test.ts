/** Levels, assets, prefabs, trials and baked light, through the editor's interface. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packArchive } from '../../src/formats/archive.ts';
import { bipedFile } from '../support/biped.ts';
import { bytesOf, textOf } from '../support/editor.ts';
import { LEFT, LEVEL, layers, level, MIDDLE, RIGHT, signFile, source, useEditorPage } from '../support/editor-page.ts';

const { root, onDisk, openLevel } = useEditorPage();
const bare = { ...level, grass: { density: 0 } };
const levelOnDisk = async (name) => JSON.parse(textOf(await onDisk(`levels/${name}.json`)));

const drop = (page, name, contents) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer, clientX: 450, clientY: 350 }));
    },
    [name, [...contents]],
  );

test('levels are made, copied, renamed and chosen as the start, and no unsaved edit is lost', async () => {
  const { page, problems, click, drag, type, ready, reload, world } = await openLevel('&edit', {
    [LEVEL]: bytesOf(bare),
  });
  const inList = async (action) => {
    await click('Levels');
    await click(action);
  };
  const arriveIn = async (name) => {
    await page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();
    await ready();
  };
  await drag('Raise', RIGHT);
  await drag('Place', MIDDLE);
  const [edited, heightmap] = [await world(), await onDisk('h.png')];

  await inList('Duplicate: test');
  await type('Level name', 'TEST');
  await page.getByText('There is a level called "test" already.').waitFor();
  await type('Level name', 'copy');
  await arriveIn('copy');
  expect(await levelOnDisk('copy')).toMatchObject({
    entities: edited.props,
    terrain: { heightmap: 'terrain/copy-h.png' },
  });
  expect(await onDisk('h.png')).toEqual(heightmap);

  await inList('New level');
  await type('Level name', 'fresh');
  await arriveIn('fresh');
  expect(page.url()).toContain('level=fresh');
  expect(await levelOnDisk('fresh')).toMatchObject({ models: level.models });

  await inList('Open test');
  await arriveIn('test');
  expect(await world()).toEqual(edited);
  expect(await page.getByRole('button', { name: 'Undo' }).isEnabled()).toBe(true);

  await inList('Rename: test');
  await type('Level name', 'first');
  await arriveIn('first');
  expect(await world()).toEqual(edited);
  expect(await readdir(join(root, 'assets/levels'))).toEqual(['copy.json', 'first.json', 'fresh.json']);
  const start = async () => JSON.parse(await readFile(join(root, 'package.json'), 'utf8')).highmeadow.level;
  expect(await start()).toBe('first');
  await inList('Start here: copy');
  await expect.poll(start).toBe('copy');
  await page.locator('.editor-busy').waitFor({ state: 'detached' });
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });

  await page.reload();
  await arriveIn('first');
  expect(await world()).toEqual(edited);
  await reload();
  expect((await world()).props).toEqual([]);
  expect(problems.filter((text) => !text.includes('404'))).toEqual([]);
});

test("another level's model is found, pictured, previewed and dragged in as one step", async () => {
  const other = { version: 2, models: { board: { file: 'board.gltf', sway: 1 } } };
  const { page, problems, click, until, world, ready } = await openLevel('&edit', {
    [LEVEL]: bytesOf(bare),
    'levels/other.json': bytesOf(other),
    'board.gltf': signFile,
  });
  await click('Assets', 'tab');
  await page.getByLabel('Search assets').fill('boa');
  const tile = page.getByRole('button', { name: 'board', exact: true });
  await tile.locator('img').waitFor({ state: 'attached' });
  const props = () =>
    page.evaluate(`import('${source('components/prop.ts')}').then(({ Prop }) => frame() ?? app.query(Prop).length)`);
  const { x, y } = await tile.boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(400, 280, { steps: 3 });
  expect([await props(), (await world()).props]).toEqual([1, []]);
  await page.mouse.up();
  expect([await props(), (await world()).props]).toMatchObject([1, [{ Prop: { model: 'board' } }]]);
  expect(await page.evaluate(() => window.app.level.models.board.sway)).toBe(1);
  await page.keyboard.press('Control+z');
  expect(await props()).toBe(0);

  await page.keyboard.press('b');
  await page.keyboard.type('jump');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await until(() => window.app.level.entities[0]?.Sound.file === 'sounds/jump.ogg');
  await ready();
  expect(problems).toEqual([]);
});

test('a trial shows live values, and leaves the level, the editor and the saves as they were', async () => {
  const { page, problems, click, drag, ready, until, world, reload } = await openLevel('&edit', {
    [LEVEL]: bytesOf(bare),
    'levels/next.json': bytesOf({ version: 2, terrain: { size: [16, 16] }, grass: { density: 0 } }),
  });
  const withRuntime = (code) => page.evaluate(`import('${source('src/index.ts')}').then(async (h) => { ${code} })`);
  const eye = () => withRuntime('frame(); return h.positionOf([0, 0, 0], h.useCamera(app))');
  const slot = "h.openSlot({ name: 'coins', version: 1, schema: h.worldSaveSchema })";
  await page.evaluate(() => localStorage.setItem('editor-test:coins', 'real'));
  await drag('Place', MIDDLE);
  const [before, [sign], seenFrom] = [await world(), (await world()).props, await eye()];

  await page.keyboard.press('F2');
  await withRuntime(`
    ${slot}.save(h.saveWorld(app, []));
    app.despawn(app.entities.withId('${sign.id}'));
    h.placeWalker(h.usePlayer(app), [20, 1, 20], 0);
    window.coin = app.entities.spawn({ name: 'coin', position: [1, 2, 3], Marker: {} });`);
  await page.keyboard.press('F1');
  await click('coin');
  const position = page.locator('[data-field="Transform.position"]');
  await expect.poll(() => position.innerText()).toBe('1, 2, 3');
  await withRuntime('h.Transform.position[coin * 3] = 7');
  await expect.poll(() => position.innerText()).toBe('7, 2, 3');
  await page.keyboard.press('F1');
  await withRuntime("h.goToLevel(app, 'next')");
  await until(() => window.app.ground.field.sizeX === 16);
  await ready();

  await page.keyboard.press('F2');
  await until(() => window.app.ground.field.sizeX === 64);
  await ready();
  expect([await world(), await eye()]).toEqual([before, seenFrom]);
  const left = `return [app.entities.withId('${sign.id}') >= 0, app.entities.find('coin'), ${slot}.load(), app.options.get('level')]`;
  expect(await withRuntime(left)).toEqual([true, undefined, undefined, 'test']);
  expect(await page.evaluate(() => localStorage.getItem('editor-test:coins'))).toBe('real');
  await page.keyboard.press('Delete');
  expect((await world()).props).toEqual([]);
  for (let i = 0; i < 2; i++) await page.keyboard.press('Control+z');
  expect(await page.getByRole('button', { name: 'Undo' }).isEnabled()).toBe(false);

  await reload('');
  await page.keyboard.press('F2');
  await until(() => window.frame() ?? document.querySelector('.editor'));
  await page.keyboard.press('F2');
  expect(await withRuntime('return h.isTrial()')).toBe(false);
  expect(problems).toEqual([]);
});

test("a deleted lamp's baked light goes by itself, in the same app and the same undo step", async () => {
  const grey = layers.map(({ name }) => ({ name, color: '#808080' }));
  const { page, problems, click, drag, choose, type, until, greenAt } = await openLevel('&edit', {
    [LEVEL]: bytesOf({
      ...bare,
      terrain: { ...level.terrain, layers: grey },
      lighting: [{ name: 'night', sun: { intensity: 0 }, exposure: 1 }],
    }),
  });
  await page.evaluate(() => Object.assign(window.app, { survivor: true }));
  await click('Assets', 'tab');
  await click('Light');
  await click('Assets', 'tab');
  await drag('Place', LEFT);
  await type('Color', '#00ff00');
  await type('Intensity', '20');
  await choose('Mode', 'baked');
  await click('Bake', 'tab');
  await click('Quick bake');
  const isLit = (share) => expect.poll(() => greenAt(LEFT), { timeout: 60_000 }).toBe(share);
  await isLit(1);
  await page.keyboard.press('Delete');
  await isLit(0);
  await until(() => document.querySelector('.editor-bake-state').textContent.startsWith('Up to date'));
  await page.getByLabel('Keep up to date').dispatchEvent('click');
  await page.keyboard.press('Control+z');
  await isLit(1);
  await page.keyboard.press('Control+y');
  await isLit(0);

  await page.keyboard.press('Control+z');
  await click('Sky', 'tab');
  await type('Elevation', '60');
  await page.getByText('Baked light is stale').waitFor();
  await click('Update');
  await page.locator('.editor-light-chip').waitFor({ state: 'hidden' });
  expect(await page.evaluate(() => window.app.survivor)).toBe(true);

  await page.getByLabel('Hour shown').fill('390');
  expect(await page.getByLabel('Light shown').locator(':checked').innerText()).toBe('06:30');
  expect(problems.filter((text) => !text.includes('404'))).toEqual([]);
});

test("a level's zip opens under its own name, a hidden choice does not apply, and advice is a button", async () => {
  const { page, click, choose, ready, until } = await openLevel('', { [LEVEL]: bytesOf(bare) });
  const isle = { ...bare, terrain: { size: [32, 32] }, start: { position: [5, 0, 5] } };
  await drop(page, 'isle.zip', packArchive(new Map([['levels/isle.json', bytesOf(isle)]]), 0));
  await page.getByRole('heading', { name: 'isle', level: 1 }).waitFor();
  await ready();
  expect(await page.evaluate(() => [window.app.ground.field.sizeX, window.app.options.get('level')])).toEqual([
    32,
    'isle',
  ]);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':test#')))).toEqual([]);

  await click('Import');
  await choose('Import as', 'prop');
  await click('Select');
  await drop(page, 'hero.gltf', bipedFile());
  await until(() => window.app.level.characterModels.hero);
  await ready();
  await click('Import');
  await choose('Import as', 'what it seems');
  await click('Play as it');
  await until(() => window.app.level.start.model === 'hero');
  await ready();
  expect(await page.locator('.editor-options').innerText()).not.toContain('--');
});

test('a level whose draft cannot be opened is not renamed, since that would delete the draft', async () => {
  const { page, click, drag, type, ready } = await openLevel('&edit', { [LEVEL]: bytesOf(bare) });
  await drag('Place', MIDDLE);
  const draftName = () => Object.keys(localStorage).find((key) => key.startsWith('highmeadow:draft:'));
  const name = await (await page.waitForFunction(draftName, null, { polling: 100 })).jsonValue();
  await page.reload();
  await ready();
  await page.evaluate(
    (name) =>
      new Promise((resolve) => {
        indexedDB.open(name).onsuccess = ({ target }) => {
          const store = target.result.transaction('draft', 'readwrite').objectStore('draft');
          store.delete('changes');
          store.put('{"version":2,"unknown":1}', 'level');
          store.transaction.oncomplete = () => resolve(0);
        };
      }),
    name,
  );
  await page.reload();
  await ready();
  await click('Levels');
  await click('Rename: test');
  await type('Level name', 'other');
  await page.getByText('has unsaved edits that cannot be shown').waitFor();
  expect(await readdir(join(root, 'assets/levels'))).not.toContain('other.json');
});
