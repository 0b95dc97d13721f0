import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { playClip } from '../../../components/animator.ts';
import { addCharacter, Character, showNode } from '../../../components/character.ts';
import { say, setExpression, setShape } from '../../../components/face.ts';
import { addTransform, setYaw, Transform } from '../../../components/transform.ts';
import { CROWD } from '../../../systems/characters/drawing/baked-texture.ts';
import { characters } from '../../../systems/characters/index.ts';
import { useCharacterModels } from '../../../systems/models/models.ts';
import { clearDay, drawnApp, expectColor, pictureOf, psnr } from '../../support/browser.ts';
import { loadCharacterModels } from '../../support/characters.ts';
import { withoutMultisampling } from '../../support/devices.ts';
import { dataUri, gltfFile, repeat, square } from '../../support/gltf.ts';

const paint = (color, more) => ({ pbrMetallicRoughness: { baseColorFactor: color, metallicFactor: 0 }, ...more });
const WHITE = paint([1, 1, 1, 1]);
const card = (primitive = square(), more = {}) => ({
  meshes: [{ primitives: [{ material: 0, ...primitive }], targetNames: more.targetNames }],
  materials: [WHITE],
  ...more,
});
const BLACK = [0, 0, 0];
const brightness = (pixel) => Math.max(...pixel);

/** The camera and the sun are both toward +Z. */
async function stage(models, setup) {
  const names = Object.keys(models);
  const drawn = await drawnApp({
    level: {
      characterModels: Object.fromEntries(names.map((name) => [name, { file: name, ...setup?.settings }])),
      lighting: clearDay({ azimuth: 180, elevation: 45, intensity: 1 }, { intensity: 0.2 }),
    },
    files: Object.fromEntries(names.map((name) => [name, gltfFile(models[name])])),
    plugins: [characters],
    width: 64,
    height: 64,
    ...setup,
  });
  drawn.look([0, 0, 3], [0, 0, 0]);
  const spawn = (model, { position, scale, tint } = {}) => {
    const entity = drawn.app.spawn();
    addTransform(drawn.app.world, entity, position, undefined, scale);
    addCharacter(drawn.app.world, entity, model, tint);
    return entity;
  };
  await loadCharacterModels(drawn.app);
  return { ...drawn, spawn };
}

function ball(rings = 24) {
  const grid = Array.from({ length: (rings + 1) ** 2 }, (_, i) => [i % (rings + 1), Math.floor(i / (rings + 1))]);
  const NORMAL = grid.flatMap(([around, down]) => {
    const [u, v] = [(around / rings) * 2 * Math.PI, (down / rings) * Math.PI];
    return [Math.cos(u) * Math.sin(v), Math.cos(v), Math.sin(u) * Math.sin(v)];
  });
  const below = rings + 1;
  const indices = grid.flatMap((at, i) =>
    at.includes(rings) ? [] : [i, i + 1, i + below, i + 1, i + below + 1, i + below],
  );
  return { POSITION: NORMAL.map((value) => value / 2), NORMAL, indices };
}

test('a scale of -1, on a node or on a character, is not inside out', async () => {
  const { app, spawn, snap } = await stage({
    plain: card(),
    mirrored: card(square(), { nodes: [{ mesh: 0, scale: [-1, 1, 1] }] }),
  });
  const pixels = ['plain', 'mirrored'].flatMap((model) =>
    [1, -1].map((x) => {
      const entity = spawn(model, { scale: [x, 1, 1] });
      const { centre } = snap();
      app.despawn(entity);
      return centre;
    }),
  );
  expect(brightness(pixels[0])).toBeGreaterThan(150);
  expect(pixels).toEqual(Array(4).fill(pixels[0]));
  expect(snap().centre).toEqual(BLACK);
});

test('a clip that moves or scales the root into view is not culled', async () => {
  const hold = (name, path, value) => ({ name, channels: [{ node: 0, path, times: [0], values: [value] }] });
  const { app, spawn, snap } = await stage({
    mover: card(square(), { clips: [hold('go', 'translation', [40, 0, 0])] }),
    grower: card(square(), { clips: [hold('go', 'scale', [90, 90, 90])] }),
  });
  for (const model of ['mover', 'grower']) {
    const entity = spawn(model, { position: [-40, 0, 0] });
    playClip(entity, 'go');
    expect(brightness(snap().centre)).toBeGreaterThan(150);
    app.despawn(entity);
  }
});

test('draws do not grow with the crowd; distance thins it and what is out of sight costs nothing', async () => {
  const { spawn, snap, renderer, look, loseAndRestoreContext } = await stage({ ball: card(ball()) });
  const counts = () => snap() && { ...renderer.gpu.counts };
  spawn('ball');
  look([0, 0, 0.9], [0, 0, 0]);
  expect(counts().triangles).toBeGreaterThanOrEqual(24 * 24 * 2);
  look([0, 0, 12], [0, 0, 0]);
  const one = counts();
  expect(one.triangles).toBeLessThan((24 * 24 * 2) / 6);
  for (let i = 0; i < 2000; i++) spawn('ball', { position: [Math.sin(i) / 9, Math.cos(i) / 9, 0] });
  expect(counts().draws).toBe(one.draws);

  const before = snap();
  await loseAndRestoreContext();
  expect(snap().data).toEqual(before.data);
  look([0, 0, 12], [0, 0, 24]);
  expect(counts().draws).toBe(0);
});

test('poses are baked only for a crowd, which then looks the same with one draw less', async () => {
  const { app, spawn, snap, renderer, look } = await stage({ ball: card(ball()) });
  const model = useCharacterModels(app)('ball').value;
  model.bakedPoses = undefined;
  look([0, 0, 12], [0, 0, 0]);
  for (let i = 1; i < CROWD; i++) spawn('ball');
  snap();
  await app.assets.settled();
  expect(model.bakedPoses).toBeUndefined();
  spawn('ball');
  const [posed, draws] = [snap(), renderer.gpu.counts.draws];
  await app.assets.settled();
  expect([snap().data, renderer.gpu.counts.draws]).toEqual([posed.data, draws - 1]);
});

test('far characters of two models each stand at their own time of their own clip', async () => {
  const slide = (name, to) => ({
    name,
    channels: [{ node: 0, path: 'translation', times: [0, 1], values: [[0, 0, 0], to] }],
  });
  const model = (sign) =>
    card(square(), { clips: [slide('up', [0, 20 * sign, 0]), slide('down', [0, -10 * sign, 0])] });
  const { spawn, snap, look, renderer } = await stage({ plain: model(1), opposite: model(-1) });
  const cast = [
    ['plain', 'up', 0.2, 6],
    ['plain', 'up', 0.7, 16],
    ['plain', 'up', 0.2, 6],
    ['plain', 'down', 0.2, -3],
    ['opposite', 'up', 0.2, -6],
    ['opposite', 'down', 0.95, 0.5],
  ];
  for (const [i, [name, clip, time]] of cast.entries())
    playClip(spawn(name, { position: [i * 6 - 15, 0, 0] }), clip, { time });
  look([0, 0, 40], [0, 0, 0]);
  renderer.debugView = 'albedo';
  snap(0.05);
  const { at } = snap(0.05);
  // Their poses were ready, so there was no pose pass.
  expect(renderer.gpu.counts.draws).toBe(2);
  const pixel = (metres) => (metres / 40) * renderer.view.pixelsPerMetre;
  const heightOf = (i) => {
    const column = Array.from({ length: 64 }, (_, y) => at(32 + pixel(i * 6 - 15), y)[0]);
    const sum = (weigh) => column.reduce((total, value, y) => total + value * weigh(y), 0);
    return sum((y) => 31.5 - y) / sum(() => 1);
  };
  expect(cast.map((_, i) => heightOf(i))).toEqual(cast.map((entry) => expect.closeTo(pixel(entry[3]), 0)));
});

test('a character that is moved, tinted or given another model shows it at once, among thousands that stand still', async () => {
  const { app, spawn, snap, renderer } = await stage({ middle: card(), aside: card(square(1, [-40, 0, 0])) });
  renderer.debugView = 'albedo';
  const crowd = Array.from({ length: 1500 }, () => spawn('middle', { position: [40, 0, 0] }));
  const centreAfter = (change) => {
    change();
    return snap().centre;
  };
  const [entity, last] = [crowd[700], crowd[1499]];
  const changes = [
    [() => {}, BLACK],
    [() => Transform.position.set([0, 0, 0], entity * 3), [255, 255, 255]],
    [() => Character.tint.set([1, 0, 0], entity * 3), [255, 0, 0]],
    [() => app.despawn(crowd[3]), [255, 0, 0]],
    [() => setYaw(entity, Math.PI), BLACK],
    [() => addCharacter(app.world, crowd[1498], 'aside'), [255, 255, 255]],
    [() => Transform.scale.set([-1, 1, 1], crowd[1498] * 3), BLACK],
    [() => Transform.position.set([0, 0, 0], last * 3), [255, 255, 255]],
  ];
  expect(changes.map(([change]) => centreAfter(change))).toEqual(changes.map(([, color]) => color));
});

test('materials that differ in colour share a draw, and a tint takes only those named for it', async () => {
  const halves = [-0.5, 0.5].map((x, material) => ({ ...square(0.5, [x, 0, 0]), material }));
  const model = (name) => ({ meshes: [{ primitives: halves }], materials: [{ ...WHITE, name }, paint([1, 0, 0, 1])] });
  const { app, spawn, snap, renderer } = await stage({ named: model('Tint.001'), unnamed: model('cloth') });
  renderer.debugView = 'albedo';
  snap();
  const entity = spawn('named', { tint: '#00ff00' });
  const halvesOf = ({ at }) => [at(22, 32), at(42, 32)].map((pixel) => pixel.map((value) => Math.round(value / 255)));
  expect(halvesOf(snap())).toEqual([
    [0, 1, 0],
    [1, 0, 0],
  ]);
  expect(renderer.gpu.counts.draws).toBe(1);
  app.despawn(entity);
  spawn('unnamed', { tint: '#00ff00' });
  expect(halvesOf(snap())).toEqual([[0, 1, 0], BLACK]);
});

test('hair and skin take colours of their own', async () => {
  const primitives = [-0.6, 0, 0.6].map((x, material) => ({ ...square(0.3, [x, 0, 0]), material }));
  const materials = ['tint', 'Hair', 'skin.001'].map((name) => ({ ...WHITE, name }));
  const { spawn, snap, renderer } = await stage({ person: { meshes: [{ primitives }], materials } });
  renderer.debugView = 'albedo';
  const entity = spawn('person', { tint: '#ff0000' });
  snap();
  Character.hair.set([0, 1, 0], entity * 3);
  Character.skin.set([0, 0, 1], entity * 3);
  const { at } = snap();
  expect([20, 32, 44].flatMap((x) => at(x, 32))).toEqual([255, 0, 0, 0, 255, 0, 0, 0, 255]);
});

test('a hidden character out of view still shades another', async () => {
  const { spawn, snap } = await stage({ card: card() }, { shadows: true });
  spawn('card');
  const lit = brightness(snap().centre);
  const caster = spawn('card', { position: [0, 4, 4] });
  const shaded = snap().centre;
  expect(brightness(shaded)).toBeLessThan(lit * 0.7);
  Transform.position.set([0, 1, 1], caster * 3);
  Transform.scale.fill(3, caster * 3, caster * 3 + 3);
  Character.hidden[caster] = 1;
  expect(snap().centre).toEqual(shaded);
});

test.each([4, 1])(
  'cut-outs drop what is below their cutoff, and blended characters go back to front, with %i samples',
  async (samples) => {
    if (samples === 1) withoutMultisampling();
    const { app, spawn, snap, renderer } = await stage({
      cut: card(
        { ...square(), COLOR_0: [0, 1, 1, 0].flatMap((alpha) => [1, 1, 1, alpha]) },
        { materials: [{ ...WHITE, alphaMode: 'MASK' }] },
      ),
      glass: card(square(), { materials: [paint([1, 1, 1, 0.5], { alphaMode: 'BLEND' })] }),
    });
    renderer.debugView = 'albedo';
    const cut = spawn('cut');
    const { at } = snap();
    expect([at(28, 32), at(36, 32)]).toEqual([BLACK, [255, 255, 255]]);
    app.despawn(cut);
    spawn('glass', { position: [0, 0, 0.5], tint: '#ff0000' });
    spawn('glass', { tint: '#0000ff' });
    expect(snap().centre).toEqual([127.5, 0, 63.75].map((value) => expect.closeTo(value, -0.5)));
  },
);

test('a normal map leans the same way with tangents and without', async () => {
  const picture = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  Object.assign(picture.getContext('2d'), { fillStyle: 'rgb(189 209 204)' }).fillRect(0, 0, 1, 1);
  const mapped = {
    materials: [{ ...WHITE, normalTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: picture.toDataURL() }],
  };
  const { app, spawn, snap, renderer } = await stage({
    given: card({ ...square(), TANGENT: repeat([1, 0, 0, 1], 4) }, mapped),
    derived: card(square(), mapped),
  });
  renderer.debugView = 'normals';
  for (const model of ['given', 'derived'])
    for (const x of [1, -1]) {
      const entity = spawn(model, { scale: [x, 1, 1] });
      expect(snap().centre).toEqual([x > 0 ? 189 : 66, 209, 204].map((value) => expect.closeTo(value, -0.6)));
      app.despawn(entity);
    }
});

test.each([0, 1])(
  'lit at its vertices, a small ball of metalness %i looks as it does lit by the pixel',
  async (metal) => {
    const picture = await pictureOf(2, (x) => (x === 0 ? [255, 128, 60] : [60, 128, 255]));
    const shape = ball(48);
    const TEXCOORD_0 = shape.POSITION.filter((_, i) => i % 3 < 2).map((value) => value + 0.5);
    const pbrMetallicRoughness = { baseColorTexture: { index: 0 }, metallicFactor: metal, roughnessFactor: 0.7 };
    const model = (doubleSided) =>
      card(
        { ...shape, TEXCOORD_0 },
        {
          materials: [{ pbrMetallicRoughness, doubleSided }],
          textures: [{ source: 0 }],
          images: [{ uri: dataUri(picture, 'image/png') }],
        },
      );
    // What has two sides is never lit at its vertices.
    const { app, spawn, snap, look } = await stage({ byVertex: model(false), byPixel: model(true) });
    look([0, 0, 1.5], [0, 0, 0]);
    const [byVertex, byPixel] = ['byVertex', 'byPixel'].map((name) => {
      const entity = spawn(name, { tint: '#c0ffc0' });
      const picture = snap();
      app.despawn(entity);
      return picture;
    });
    expect(brightness(byVertex.centre)).toBeGreaterThan(40);
    expect(psnr(byVertex, byPixel)).toBeGreaterThan(40);
    expect(byVertex.data).not.toEqual(byPixel.data);
  },
);

test('a map is read through the UV set that it names', async () => {
  const picture = await pictureOf(2, (x) => (x === 0 ? [255, 0, 0] : [0, 0, 255]));
  const mapped = (texCoord) =>
    card(
      { ...square(), TEXCOORD_0: repeat([0.25, 0.5], 4), TEXCOORD_1: repeat([0.75, 0.5], 4) },
      {
        materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0, texCoord } } }],
        textures: [{ source: 0 }],
        images: [{ uri: dataUri(picture, 'image/png') }],
      },
    );
  const { spawn, snap, renderer } = await stage({ first: mapped(0), second: mapped(1) });
  renderer.debugView = 'albedo';
  spawn('first', { position: [-0.5, 0, 0] });
  spawn('second', { position: [0.5, 0, 0] });
  const { at } = snap();
  expectColor(at(22, 32), [255, 0, 0]);
  expectColor(at(42, 32), [0, 0, 255]);
});

test.each([
  ['an expression', (entity) => setExpression(entity, 'happy')],
  ['speech', (entity) => say(entity, 'aaaaaaaa')],
  ['a weight set by hand', (entity) => setShape(entity, 'mouthSmile', 1)],
])("%s moves one character's shapes and no other's", async (_, act) => {
  const targets = Array(2).fill({ POSITION: repeat([0, 1, 0], 4) });
  const { spawn, snap } = await stage({
    face: card({ ...square(0.4), targets }, { targetNames: ['jawOpen', 'mouthSmile_L'] }),
  });
  act(spawn('face', { position: [-0.5, 0, 0] }));
  spawn('face', { position: [0.5, 0, 0] });
  const { at } = snap(0.1);
  expect([at(22, 32), at(22, 15), at(42, 32), at(42, 15)].map((pixel) => brightness(pixel) > 0)).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test('nodes are hidden by the model, and shown or hidden for one character', async () => {
  const colors = [
    [1, 0, 0, 1],
    [0, 1, 0, 1],
    [0, 0, 1, 1],
  ];
  const armed = {
    nodes: [
      { name: 'Sword', mesh: 0 },
      { name: 'Grip' },
      { name: 'Axe', mesh: 1, parent: 1 },
      { name: 'Staff', mesh: 2 },
    ],
    meshes: colors.map((_, i) => ({ primitives: [{ ...square(0.3, [0, 0, -i / 10]), material: i }] })),
    materials: colors.map((color) => paint(color)),
  };
  const { spawn, snap } = await stage({ armed }, { settings: { hiddenNodes: ['Sword'] } });
  const [first] = [-0.4, 0.4].map((x) => spawn('armed', { position: [x, 0, 0] }));
  const seen = () => {
    const { at } = snap();
    return [at(24, 32), at(40, 32)]
      .map((pixel) => (brightness(pixel) ? 'rgb'[pixel.indexOf(brightness(pixel))] : '-'))
      .join('');
  };
  expect(seen()).toBe('gg');
  showNode(first, 'Grip', false);
  expect(seen()).toBe('bg');
  showNode(first, 'Staff', false);
  expect(seen()).toBe('-g');
  showNode(first, 'Sword');
  expect(seen()).toBe('rg');
});

test.each([
  ['its factor', {}],
  ['its texture', { baseColorTexture: { index: 0 } }],
])('a blended body whose alpha is 1 by %s hides its teeth', async (_, map) => {
  const [face, teeth] = [square(0.5), square(0.3, [0, 0, -0.2])];
  const body = {
    POSITION: [...face.POSITION, ...teeth.POSITION],
    NORMAL: repeat([0, 0, 1], 8),
    TEXCOORD_0: repeat([0.5, 0.5], 8),
    COLOR_0: [...repeat([1, 0, 0, 1], 4), ...repeat([0, 1, 0, 1], 4)],
    indices: [...face.indices, ...teeth.indices.map((index) => index + 4)],
  };
  const uri = dataUri(
    encode({ width: 1, height: 1, channels: 4, data: Uint8Array.of(255, 255, 255, 255) }),
    'image/png',
  );
  const materials = [{ alphaMode: 'BLEND', pbrMetallicRoughness: { metallicFactor: 0, ...map } }];
  const { spawn, snap } = await stage({
    body: card(body, { materials, textures: [{ source: 0 }], images: [{ uri }] }),
  });
  spawn('body');
  const [red, green] = snap().centre;
  expect(red).toBeGreaterThan(green + 80);
});
