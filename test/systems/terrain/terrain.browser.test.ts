import { mat4, vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { decodeImage } from '../../../src/gl/images.ts';
import { checkLevel } from '../../../src/level/level.ts';
import { tileableNoise } from '../../../src/math/noise.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { QUALITIES } from '../../../src/render/quality.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import { terrain } from '../../../systems/terrain/index.ts';
import { createLayerTextures } from '../../../systems/terrain/layer-textures.ts';
import layersChunk from '../../../systems/terrain/layers.glsl';
import { fieldOf, groundOf } from '../../support/app.ts';
import { drawnApp, expectColor, fullscreen, pictureOf, psnr, shareOf } from '../../support/browser.ts';

const hills = (x, z) => 14 * Math.sin(x / 17) * Math.cos(z / 13);
const COLORS = ['#ff0000', '#00ff00', '#0000ff', '#ffff00', '#ff00ff', '#00ffff', '#ffffff', '#808080'];
const plainLayers = COLORS.map((color) => ({ name: color, color }));
const rgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

test('a 1,000 m spike on a map of odd size opens no gap, in one draw', async () => {
  const field = fieldOf(hills, 700, 531, 700);
  field.heights[250 * 700 + 333] = field.heights[257 * 700 + 352] = 1000;
  const { look, snap, renderer } = await drawnApp({
    ground: groundOf(field),
    plugins: [terrain],
    width: 192,
    height: 192,
  });
  for (const [x, y, z] of [
    [0, 400, 0],
    [-90, 300, 40],
    [-17, 1100, -19],
    [130, 330, -120],
  ]) {
    look([x, y, z], [x, 0, z]);
    // The screen is cleared to black, so a crack darkens a pixel by a quarter or more. Narrowed to keep the map's edge out.
    renderer.debugView = 'albedo';
    const picture = snap();
    const reach =
      Math.min(95, ((340 - Math.max(Math.abs(x), Math.abs(z))) / (y + 14)) * renderer.view.pixelsPerMetre) | 0;
    let darkest = 255;
    for (let i = -reach; i < reach; i++)
      for (let j = -reach; j < reach; j++) darkest = Math.min(darkest, picture.at(96 + i, 96 + j)[1]);
    expect(darkest).toBeGreaterThan(115);
  }
  expect(renderer.gpu.counts.draws).toBe(1);
});

test('rays, normals and the layer underfoot agree with the pixels', async () => {
  const stripe = (x) => Math.floor((x + 128) / 16) % 8;
  const ground = groundOf(fieldOf(hills, 129), (x) => COLORS.map((_, layer) => (layer === stripe(x) ? 200 : 0)), 256);
  const { app, renderer, look, snap } = await drawnApp({
    level: { terrain: { layers: plainLayers } },
    ground,
    plugins: [terrain],
    width: 256,
    height: 192,
  });
  const eye = [3, 60, 50];
  look(eye, [0, 0, 10]);
  const [albedo, normals] = ['albedo', 'normals'].map((view) => {
    renderer.debugView = view;
    return snap();
  });
  const toWorld = mat4.invert([], renderer.view.viewProjection);
  const seen = new Set();
  for (let x = 2; x < 256; x += 11)
    for (let y = 70; y < 192; y += 13) {
      const direction = vec3.transformMat4([], [(x + 0.5) / 128 - 1, 1 - (y + 0.5) / 96, 0.99], toWorld);
      vec3.normalize(direction, vec3.subtract(direction, direction, eye));
      const hit = vec3.scaleAndAdd([], eye, direction, app.ground.raycast(eye, direction));
      const normal = app.ground.normalAt([], hit[0], hit[2]);
      if (stripe(hit[0] - 2) !== stripe(hit[0] + 2) || vec3.dot(normal, direction) > -0.4) continue;
      expectColor(
        normals.at(x, y),
        normal.map((n) => 127.5 + n * 127.5),
        3,
      );
      expectColor(albedo.at(x, y), rgb(COLORS[app.ground.layerAt(hit[0], hit[2])]));
      seen.add(app.ground.layerAt(hit[0], hit[2]));
    }
  expect(seen.size).toBeGreaterThan(5);
});

test.each([
  [
    [0, 0, 0, 0],
    [255, 0, 0],
  ],
  [
    [255, 255, 0, 0],
    [186, 186, 0],
  ],
  [
    [20, 20, 0, 0],
    [186, 186, 0],
  ],
])('weights %j are normalised, and never black', async (weights, color) => {
  const ground = groundOf(
    fieldOf(() => 0, 2),
    () => weights,
  );
  const { look, snap } = await drawnApp({
    level: { terrain: { layers: plainLayers } },
    ground,
    plugins: [terrain],
    query: 'debug=albedo',
  });
  look([0, 9, 0], [0, 0, 0]);
  expectColor(snap().centre, color);
});

test('layers of other sizes and formats are converted, and the higher one shows where two meet', async () => {
  const files = {
    'red.png': await pictureOf(64, () => [255, 0, 0]),
    'blue.jpg': await pictureOf(21, () => [0, 0, 255], 'image/jpeg'),
    'steps.webp': await pictureOf(32, (x) => Array(3).fill(x < 16 ? 255 : 0), 'image/webp'),
  };
  const layers = [
    { name: 'red', albedo: 'red.png', height: 'steps.webp', tileSize: 20, shuffle: false },
    { name: 'blue', albedo: 'blue.jpg' },
  ];
  const ground = groundOf(
    fieldOf(() => 0, 2),
    () => [128, 128],
  );
  const { look, snap } = await drawnApp({
    level: { terrain: { layers } },
    ground,
    files,
    plugins: [terrain],
    query: 'debug=albedo',
  });
  look([5, 9, 0], [5, 0, 0]);
  expect(snap().centre[0]).toBeGreaterThan(225);
  look([15, 9, 0], [15, 0, 0]);
  expect(snap().centre[2]).toBeGreaterThan(245);
});

test('a layer file that is no picture is refused by name', async () => {
  const level = { terrain: { layers: [{ name: 'moss', albedo: 'moss.png' }] } };
  await expect(drawnApp({ level, files: { 'moss.png': new Uint8Array(9) }, plugins: [terrain] })).rejects.toThrow(
    /^moss.png: not a/,
  );
});

test.each(['1,0,0', '-1,0,0', '0,1,0', '0,-1,0', '0,0,1', '0,0,-1'])(
  'bumps on a face looking along %s slope as their heights do',
  async (axis) => {
    // The normal map is derived from a relief that is also the albedo, so the picture itself says which way is uphill.
    const wave = (n) => (n / 64) * Math.PI * 2;
    const relief = await decodeImage(
      await pictureOf(64, (x, y) => Array(3).fill(128 + 60 * (Math.sin(wave(x)) + Math.sin(wave(y))))),
    );
    const normal = await decodeImage(
      await pictureOf(64, (x, y) => [128 - 90 * Math.cos(wave(x)), 128 + 90 * Math.cos(wave(y)), 200]),
    );
    const { layers } = checkLevel({ version: 2, terrain: { layers: [{ name: 'bumps', tileSize: 1 }] } }).terrain;
    const code = `void main() {
    vec3 n = vec3(${axis}), right = n.yzx, up = cross(n, right), position = (right * v_uv.x + up * v_uv.y) * 8.;
    Material m = groundMaterial(footprintAt(position), n, vec4(1, 0, 0, 0), vec4(0));
    vec3 bumped = addBump(n, m.bump);
    o_color = vec4(m.height, dot(bumped, right) * .5 + .5, dot(bumped, up) * .5 + .5, 1.);
  }`;
    let textures = null;
    const pack = (app) =>
      useRenderer(app).addPainter('pack', (gpu) => {
        textures = createLayerTextures(
          gpu,
          layers,
          [{ height: { value: relief }, normal: { value: normal } }],
          QUALITIES.high,
        );
        return {};
      });
    const draw = fullscreen(code, [layersChunk], {
      defines: { LAYERS: 1, LAYER_SIZE: '64.', DETAIL_SIZE: '64.' },
      bind: (program) => textures.bind(program),
    });
    const { at } = (await drawnApp({ plugins: [pack, draw], width: 160, height: 160 })).snap();
    let [agreeing, total] = [0, 0];
    for (let x = 1; x < 159; x += 3)
      for (let y = 1; y < 159; y += 3) {
        const uphill = [at(x + 1, y)[0] - at(x - 1, y)[0], at(x, y - 1)[0] - at(x, y + 1)[0]];
        const tilt = at(x, y)
          .slice(1)
          .map((value) => value - 127.5);
        if (Math.hypot(...uphill) < 15) continue;
        total++;
        agreeing += +(-(uphill[0] * tilt[0] + uphill[1] * tilt[1]) / Math.hypot(...uphill) / Math.hypot(...tilt) > 0.9);
      }
    expect(total).toBeGreaterThan(1000);
    expect(agreeing / total).toBeGreaterThan(0.8);
  },
);

async function texturedLayers(count) {
  const files = {};
  for (let layer = 0; layer < count; layer++) {
    const noise = tileableNoise(128, 4, 5, layer);
    const at = (x, y) => noise[(y & 127) * 128 + (x & 127)];
    files[`a${layer}`] = await pictureOf(128, (x, y) => rgb(COLORS[layer]).map((c) => (c / 2 + 110) * at(x, y)));
    files[`n${layer}`] = await pictureOf(128, (x, y) => [
      128 + (at(x, y) - at(x + 1, y)) * 900,
      128 + (at(x, y + 1) - at(x, y)) * 900,
      255,
    ]);
  }
  const layers = Array.from({ length: count }, (_, i) => ({
    name: `${i}`,
    albedo: `a${i}`,
    normal: `n${i}`,
    height: `a${i}`,
    tileSize: 8,
  }));
  return { files, level: { terrain: { layers } } };
}

test.each([
  [256, [0, 12, 20]],
  [2048, [0, 300, 400]],
])('skipping layers and planes stays within 35 dB of fetching them all, over %i m', async (size, eye) => {
  const weights = (x, z) =>
    COLORS.map((_, layer) => 255 * Math.max(0, 1 - Math.abs(3.5 + 3.5 * Math.sin(x / 19 + z / 27) - layer) / 1.4));
  const setup = {
    ...(await texturedLayers(8)),
    ground: groundOf(fieldOf(hills, 129 * (size / 256), undefined, size), weights, 128),
    plugins: [terrain],
    width: 192,
  };
  const pictures = [];
  for (const query of ['', 'exhaustive']) {
    const { look, snap } = await drawnApp({ ...setup, query });
    look(eye, [-20, -4, 0]);
    pictures.push(snap());
  }
  expect(shareOf(pictures[0], (r, g, b) => r + g + b > 0)).toBeGreaterThan(0.7);
  expect(psnr(...pictures)).toBeGreaterThan(35);
});

test('shuffled ground does not repeat from tile to tile', async () => {
  const { files, level } = await texturedLayers(1);
  const likeness = async (shuffle) => {
    level.terrain.layers[0].shuffle = shuffle;
    const { look, snap } = await drawnApp({ files, level, plugins: [terrain], query: 'debug=albedo' });
    const [here, there] = [0, 16].map((x) => {
      look([x, 30, 0], [x, 0, 0]);
      return snap();
    });
    return psnr(here, there);
  };
  expect(await likeness(false)).toBeGreaterThan(45);
  expect(await likeness(true)).toBeLessThan(30);
});

test('a shuffled layer seen from close up has finer grain than its own texels', async () => {
  const { files, level } = await texturedLayers(1);
  const roughness = async (shuffle) => {
    Object.assign(level.terrain.layers[0], { shuffle, tileSize: 40 });
    const { look, snap } = await drawnApp({ files, level, plugins: [terrain], query: 'debug=albedo' });
    look([3, 3, 3], [3, 0, 3]);
    const { data } = snap();
    return data.reduce((sum, red, i) => sum + (i % 4 || i < 4 ? 0 : Math.abs(red - data[i - 4])), 0);
  };
  expect(await roughness(true)).toBeGreaterThan((await roughness(false)) * 1.5);
});

test('a change of height shows on the next frame', async () => {
  const { app, look, snap } = await drawnApp({
    ground: groundOf(fieldOf(() => 0, 65)),
    plugins: [terrain],
    query: 'debug=normals',
  });
  look([0, 30, 0], [0, 0, 0]);
  expectColor(snap().centre, [128, 255, 128]);
  for (let row = 30; row <= 34; row++)
    for (let column = 30; column <= 34; column++) app.ground.field.heights[row * 65 + column] = (column - 32) * 4;
  app.ground.heightsChanged.emit({ left: 30, top: 30, right: 34, bottom: 34 });
  expectColor(snap().centre, [37, 218, 128]);
});

test('a layer of one pixel has its colour, and a layer with no picture takes its tint', async () => {
  const files = { 'red.png': await pictureOf(1, () => [255, 0, 0]) };
  const groundOfLayer = async (layer) => {
    const level = { terrain: { layers: [{ name: 'only', ...layer }] } };
    const { look, snap } = await drawnApp({ level, files, plugins: [terrain], query: 'debug=albedo', width: 32 });
    look([0, 30, 0], [0, 0, 0]);
    return snap();
  };
  expectColor((await groundOfLayer({ albedo: 'red.png' })).centre, [255, 0, 0]);
  const tinted = await groundOfLayer({ color: '#808080', tint: 1 });
  expect(shareOf(tinted, (red) => Math.abs(red - 128) > 5)).toBeGreaterThan(0.3);
});

test('the far corner of a wide terrain is drawn', async () => {
  const ground = groundOf(fieldOf(() => 0, 2, 2, 16000));
  const { look, snap } = await drawnApp({ ground, plugins: [terrain], query: 'debug=albedo', width: 32, height: 32 });
  look([-8000, 5000, -8000], [4000, 0, 4000]);
  expect(snap().centre[1]).toBeGreaterThan(100);
});

/** One layer of white noise, whose mean in linear light is known. */
async function speckled(layer) {
  const random = seededRandom(1);
  const greys = Array.from({ length: 64 * 64 }, () => (random() < 0.5 ? 90 : 160));
  const files = { speckle: await pictureOf(64, (x, y) => Array(3).fill(greys[y * 64 + x])) };
  const level = { terrain: { layers: [{ name: 'speckle', albedo: 'speckle', ...layer }] } };
  return { files, level, plugins: [terrain], query: 'debug=albedo' };
}

test('grain leaves a layer’s mean colour alone', async () => {
  const { look, snap } = await drawnApp(await speckled({ tileSize: 24 }));
  look([3, 6, 3], [3, 0, 3]);
  const { data } = snap();
  const mean = data.reduce((sum, byte, i) => sum + (i % 4 ? 0 : (byte / 255) ** 2.2), 0) / (data.length / 4);
  // sRGB's 90 and 160.
  expect(mean / ((0.1022 + 0.3515) / 2)).toBeCloseTo(1, 1);
});

test('a sheer face does not streak where its smooth normal points up', async () => {
  const ground = groundOf(fieldOf((x) => (x === 0 ? 40 : 0), 65, 65, 256));
  const { look, snap } = await drawnApp({ ...(await speckled({ tileSize: 2, shuffle: false })), ground });
  look([2, 38.5, 0], [0, 38.5, 0]);
  const { at } = snap();
  let [across, down] = [0, 0];
  for (let x = 10; x < 50; x++)
    for (let y = 10; y < 40; y++) {
      across += Math.abs(at(x + 1, y)[0] - at(x, y)[0]);
      down += Math.abs(at(x, y + 1)[0] - at(x, y)[0]);
    }
  expect(across).toBeGreaterThan(5000);
  expect(down / across).toBeCloseTo(1, 0.5);
});

test('on low quality, large splat maps take under half the memory, are exact near by, and follow the camera and the brush', async () => {
  const weights = (x, z) =>
    COLORS.map((_, layer) => (layer === (Math.floor(x / 8) + Math.floor(z / 8) * 3) % 8 ? 255 : 0));
  const open = (quality) =>
    drawnApp({
      level: { terrain: { layers: plainLayers } },
      ground: groundOf(
        fieldOf(() => 0, 257, 257, 4096),
        (x, z) => weights(x + 4096, z + 4096),
        512,
      ),
      plugins: [terrain],
      query: `debug=albedo&quality=${quality}`,
      width: 48,
      height: 48,
    });
  const both = [await open('low'), await open('high')];
  const from = (x, z) =>
    both.map(({ look, snap }) => {
      look([x, 40, z], [x, 0, z]);
      return snap();
    });
  for (const [x, z] of [
    [128, 128],
    [-640, 900],
    [1920, -1920],
  ])
    expect(psnr(...from(x, z))).toBeGreaterThan(45);
  const [low, high] = both.map(({ renderer }) => renderer.gpu.counts.bytes);
  expect(high - low).toBeGreaterThan((512 * 512 * 8 * 4) / 3 / 2);

  const [{ app, look, snap }] = both;
  for (const [map, { weights: bytes }] of app.ground.splat.entries()) {
    new Uint32Array(bytes.buffer).fill(map ? 0 : 255 << 16);
    app.ground.splatChanged.emit({ map, rect: { left: 0, top: 0, right: 511, bottom: 511 } });
  }
  for (const x of [1920, -1000]) {
    look([1920, 900, -1920], [x, 0, -1919]);
    expectColor(snap().centre, [0, 0, 255]);
  }
});

test('far off, a shuffled layer keeps a pattern where a plain one is an even colour', async () => {
  const contrast = async (shuffle) => {
    const { look, snap } = await drawnApp({ ...(await speckled({ tileSize: 3, shuffle })), width: 48, height: 48 });
    look([0, 100, 0], [0, 0, 0]);
    const reds = snap().data.filter((_, i) => i % 4 === 0);
    return Math.max(...reds) - Math.min(...reds);
  };
  expect(await contrast(true)).toBeGreaterThan((await contrast(false)) + 4);
});
