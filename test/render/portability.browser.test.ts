/** Stands in for other people's GPUs: ones without multisampling, and ones whose programs round differently. */
import * as v from 'valibot';
import { expect, onTestFinished, test, vi } from 'vitest';
import { materialSchema } from '../../src/level/materials.ts';
import { seededRandom } from '../../src/math/random.ts';
import { grass } from '../../systems/grass/index.ts';
import { createMaterials } from '../../systems/materials/materials.ts';
import { resolveMaterial } from '../../systems/materials/resolve.ts';
import { PROP_MESH } from '../../systems/props/draw-data.ts';
import { drawnApp, shareOf } from '../support/browser.ts';
import { withoutMultisampling } from '../support/devices.ts';
import { drawnProps, expectLight, picture, square, squareModel } from '../support/props.ts';

const NEAREST = { minFilter: 0x2600, magFilter: 0x2600, wrapS: 0x2901, wrapT: 0x2901 };
const TEXTURE = { image: 0, uvSet: 0, transform: [1, 0, 0, 0, 1, 0, 0, 0, 1], sampler: NEAREST };
const GLOW = { stages: [{ texture: 'glow', color: { op: 'selectFirst', args: ['texture'] } }], blend: ['one', 'one'] };

/** Squares that are red on the right, and on the left are blue or a hole. */
async function drawSigns() {
  const bytes = picture([
    [0, 0, 255, 0],
    [255, 0, 0, 255],
  ]);
  const sign = (alphaMode, passes) => ({
    model: { ...squareModel({ alphaMode, baseColorTexture: TEXTURE }), images: [{ name: 'sign', bytes }] },
    material: { unlit: true, passes },
  });
  const models = { cut: sign('MASK', []), glowing: sign('MASK', [GLOW]), solid: sign('OPAQUE', [GLOW]) };
  const { snap, look } = await drawnProps({ files: { glow: picture([[0, 255, 0, 255]]) }, models });
  look([1, 0.5, 3], [0, 0, 0]);
  const { of } = snap();
  return Object.keys(models).map((name) => `${of(name, -0.25)} ${of(name, 0.25)}`);
}
const SIGNS = ['0,0,0 255,0,0', '0,0,0 255,255,0', '0,255,255 255,255,0'];

test.each([1, -1])('cut-outs, later passes and walls show though no two programs agree on depth (%i)', async (sign) => {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource').mockImplementation(function (shader, code) {
    const error =
      (sign * (code.includes('#define LATER_PASS') ? 3 : code.includes('#define DEPTH') ? -2 : 0)) / 2 ** 23;
    const nudged = code.replace(
      /gl_Position = u_viewProjection.*/,
      `$& gl_Position.z += float(${error}) * gl_Position.w;`,
    );
    shaderSource.call(this, shader, nudged);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await drawSigns()).toEqual(SIGNS);
  // A large solid is drawn over the depth that its shadow's program laid down.
  const wall = squareModel({}, { positions: square().positions.map((metres) => metres * 8) });
  const { snap, renderer } = await drawnProps({ models: { wall: { model: wall } } });
  expectLight(snap().centre, 0.4);
  expect(renderer.gpu.counts.triangles).toBe(4);
});

test('without multisampling, props have their holes', async () => {
  withoutMultisampling();
  expect(await drawSigns()).toEqual(SIGNS);
});

test('without multisampling, flowers have petals, not squares', async () => {
  async function petalShare() {
    const species = [{ name: 'poppy', flower: { color: '#ff0000', size: 0.2 } }];
    const level = { grass: { species, density: 4, radius: 10 } };
    const { look, snap } = await drawnApp({ level, plugins: [grass], query: 'debug=albedo' });
    look([0, 2, 0], [0, 0, 0]);
    return shareOf(snap(), (red) => red > 110);
  }
  const smooth = await petalShare();
  withoutMultisampling();
  expect(smooth).toBeGreaterThan(0.02);
  expect((await petalShare()) / smooth).toBeCloseTo(1, 1);
});

test('random prop materials compile for every pass', async () => {
  const { renderer, snap } = await drawnApp({ shadows: true });
  snap();
  const random = seededRandom(3);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const flag = () => pick(true, false);
  const materials = createMaterials(renderer.gpu, { get: () => ({}), coverageScales: () => ({}) }, PROP_MESH);
  for (let i = 0; i < 12; i++) {
    const maps = ['baseColor', 'metallicRoughness', 'normal', 'occlusion', 'emissive'].filter(flag);
    const [source] = squareModel({
      ...Object.fromEntries(maps.map((map) => [`${map}Texture`, { ...TEXTURE, uvSet: pick(0, 1) }])),
      alphaMode: pick('OPAQUE', 'MASK', 'MASK', 'BLEND'),
      doubleSided: flag(),
      unlit: pick(true, false, false),
      roughness: random(),
      glass: pick(undefined, { transmission: pick(0, 1), tint: [1, 1, 1], ior: 1.5 }),
    }).materials;
    const override = v.parse(materialSchema, {
      specular: pick(0, 1),
      tileTint: pick(undefined, undefined, {}, { picture: 'mosaic' }),
      preset: pick(undefined, { name: 'alphaLightmap', texture: 'light' }),
      passes: pick([], [GLOW]),
    });
    const entry = { materials: { [source.name]: override }, sway: +flag(), variation: +flag(), lightmap: flag() };
    const { material } = resolveMaterial(source, entry, square({ tangents: pick(undefined, []) }), ['picture']);
    const variant = pick('plain', 'changed', 'faded');
    for (const { program } of [...materials.forColor(material, variant), ...materials.forShadow(material, variant)])
      expect(program.use).not.toThrow();
  }
});
