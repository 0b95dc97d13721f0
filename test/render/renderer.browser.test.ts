import { expect, test, vi } from 'vitest';
import { drawTriangles } from '../../src/gl/geometry.ts';
import { createGpu, openContext } from '../../src/gl/gpu.ts';
import { createProgram } from '../../src/gl/program.ts';
import { createSolidTexture } from '../../src/gl/texture.ts';
import { gustAt } from '../../src/math/gust.ts';
import { problems } from '../../src/platform/problems.ts';
import { createFrameUniforms, FRAME_DEFINES } from '../../src/render/frame.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import blank from '../../src/render/shaders/blank.frag';
import frame from '../../src/render/shaders/frame.glsl';
import quad from '../../src/render/shaders/quad.glsl';
import tileTint from '../../src/render/shaders/tile-tint.glsl';
import wind from '../../src/render/shaders/wind.glsl';
import { tileNoise } from '../../src/render/shared-textures.ts';
import { terrain } from '../../systems/terrain/index.ts';
import { fieldOf, groundOf } from '../support/app.ts';
import { clearDay, drawnApp, expectColor, fullscreen } from '../support/browser.ts';

const display = (light) => 255 * light ** (1 / 2.2);
const WHITE_GROUND = { layers: [{ name: 'white', color: '#ffffff', roughness: 1 }] };
const whiteLight = (sun, skyIntensity) =>
  clearDay(
    { color: '#ffffff', ...sun },
    { zenith: '#ffffff', horizon: '#ffffff', ground: '#ffffff', intensity: skyIntensity },
  );

test('matt ground is lit by the cosine of the sun plus the sky, in linear light', async () => {
  const level = { terrain: WHITE_GROUND, lighting: whiteLight({ elevation: 30, intensity: 0.6 }, 0.1) };
  const { look, snap } = await drawnApp({ level, plugins: [terrain] });
  look([0, 10, 0], [0, 0, 0]);
  expectColor(snap().centre, Array(3).fill(display(0.6 * 0.5 + 0.1)), 1);
});

test.each([5, 59, 70, 250, 400])('a roof casts its shadow away from the sun, seen from %i m', async (distance) => {
  const size = distance / 4;
  const code = `void main() { vec2 c = (quadCorner() - .5) * ${size.toFixed(2)}; gl_Position = u_viewProjection * vec4(c.x, ${size.toFixed(2)}, c.y, 1.); }`;
  const roof = (app) =>
    useRenderer(app).addPainter('roof', (gpu) => {
      const program = createProgram(gpu, { vertex: { file: 'roof', code, includes: [frame, quad] }, fragment: blank });
      return {
        shadow() {
          program.use();
          gpu.gl.bindVertexArray(null);
          drawTriangles(gpu, 6);
        },
      };
    });
  const level = { terrain: WHITE_GROUND, lighting: whiteLight({ azimuth: 90, elevation: 45, intensity: 0.5 }, 0.1) };
  const { look, snap } = await drawnApp({ level, plugins: [roof, terrain], shadows: true, width: 96 });
  look([0, distance, 0], [0, 0, 0]);
  const picture = snap();
  expectColor(picture.at(25, 48), Array(3).fill(display(0.1)));
  expectColor(picture.at(71, 48), Array(3).fill(display(0.1 + 0.5 * Math.SQRT1_2)));
});

test('a near shadow follows what moves at once, and what sways within six frames, in every strip', async () => {
  const code = `uniform float u_z;
    void main() { vec2 c = (quadCorner() - .5) * vec2(60., 4.); gl_Position = u_viewProjection * vec4(c.x, 5., c.y + u_z, 1.); }`;
  const beams = { staticOnly: -8, movingOnly: 4 };
  const roof = (app) =>
    useRenderer(app).addPainter('roof', (gpu) => {
      const program = createProgram(gpu, { vertex: { file: 'roof', code, includes: [frame, quad] }, fragment: blank });
      return {
        shadow(view) {
          program.use();
          program.set('u_z', view.staticOnly ? beams.staticOnly : beams.movingOnly);
          gpu.gl.bindVertexArray(null);
          drawTriangles(gpu, 6);
        },
      };
    });
  const level = { terrain: WHITE_GROUND, lighting: whiteLight({ azimuth: 0, elevation: 89, intensity: 0.4 }, 0.1) };
  const { look, snap, renderer } = await drawnApp({
    level,
    plugins: [roof, terrain],
    shadows: true,
    width: 64,
    height: 48,
  });
  look([0, 28, 0], [0, 0, 0]);
  const shadedRows = ({ at }) =>
    [-8, -3, 4, 9].filter((z) =>
      Array.from({ length: 64 }).every((_, x) => at(x, 24 + (z / 28) * renderer.view.pixelsPerMetre)[0] < 110),
    );
  expect(shadedRows(snap())).toEqual([-8, 4]);
  Object.assign(beams, { staticOnly: -3, movingOnly: 9 });
  const frames = Array.from({ length: 6 }, () => shadedRows(snap(1 / 60)));
  expect([frames[0], frames[5]]).toEqual([
    [-8, 9],
    [-3, 9],
  ]);
});

test('a ridge shades the land behind it', async () => {
  const ground = groundOf(fieldOf((x) => Math.max(0, 40 - Math.abs(x)), 65));
  const level = { terrain: WHITE_GROUND, lighting: whiteLight({ azimuth: 90, elevation: 20, intensity: 1 }, 0.1) };
  const { look, snap } = await drawnApp({ level, ground, plugins: [terrain], shadows: true });
  look([-70, 10, 0], [-70, 0, 0]);
  expectColor(snap().centre, Array(3).fill(display(0.1)));
  look([70, 10, 0], [70, 0, 0]);
  expectColor(snap().centre, Array(3).fill(display(0.1 + Math.sin(Math.PI / 9))));
});

test('land 3 km above the sea does not shade itself', async () => {
  const ground = groundOf(fieldOf((x) => 3000 + x / 50, 65));
  const level = { terrain: WHITE_GROUND, lighting: whiteLight({ azimuth: 0, elevation: 20, intensity: 1 }, 0.1) };
  const { look, snap } = await drawnApp({ level, ground, plugins: [terrain], shadows: true });
  look([0, 3150, 0], [0, 3000, 0]);
  const picture = snap();
  for (let x = 0; x < picture.width; x++)
    expectColor(picture.at(x, 48), Array(3).fill(display(0.1 + Math.sin(Math.PI / 9))));
});

test.each([0, 30 * 86_400])('the gusts that are drawn are those that game code reads, %i s in', async (elapsed) => {
  const plugins = [fullscreen('void main() { o_color = vec4(gustAt(floor(gl_FragCoord.xy) * 3.)); }', [wind])];
  const { app, snap } = await drawnApp({ level: { wind: { direction: 90 } }, plugins, width: 32, height: 32 });
  app.time.elapsed = elapsed;
  const picture = snap(0.1);
  for (let x = 0; x < 32; x += 3)
    for (let z = 0; z < 32; z += 5)
      expectColor(picture.at(x, 31 - z), Array(3).fill(255 * gustAt(x * 3, z * 3, elapsed + 0.1, 1, 0)), 3);
});

test('the tile tint adds (noise - 0.5) × mask by the whole part of the coordinate, negative ones too', async () => {
  const code =
    'void main() { o_color = vec4(applyTileTint(vec3(.5), u_tileNoise, gl_FragCoord.xy / 4. - 4., .6), 1.); }';
  const picture = (await drawnApp({ plugins: [fullscreen(code, [tileTint])], width: 32, height: 32 })).snap();
  const noise = tileNoise();
  for (let x = 0; x < 32; x += 3)
    for (let y = 0; y < 32; y += 3) {
      const texel = (((y >> 2) + 60) % 64) * 64 + (((x >> 2) + 60) % 64);
      expectColor(
        picture.at(x, 31 - y),
        [0, 1, 2].map((c) => 127.5 + (noise[texel * 4 + c] - 127.5) * 0.6),
        1,
      );
    }
});

test('a painter whose shader does not compile is named, with the file and line, and left out until it is mended', async () => {
  const chunk = { file: 'systems/moss/moss.glsl', code: '\n\nconst float MOSS = missing;', includes: [frame] };
  const red = fullscreen('void main() { o_color = vec4(1., 0., 0., 1.); }');
  const { snap } = await drawnApp({ plugins: [red, fullscreen('void main() { o_color = vec4(MOSS); }', [chunk])] });
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  expect([snap().centre, snap().centre]).toEqual(Array(2).fill([255, 0, 0]));
  expect([...problems]).toEqual([
    { text: expect.stringMatching(/"test" is left out.*systems\/moss\/moss.glsl:3: 'missing'/) },
  ]);
  expect(logged).toHaveBeenCalledOnce();
  logged.mockRestore();
  chunk.code = 'const float MOSS = 1.;';
  dispatchEvent(new Event('shaderchange'));
  expect([snap().centre, problems.size]).toEqual([[255, 255, 255], 0]);
});

test('an essential painter whose shader does not compile stops the game', async () => {
  const { app, renderer } = await drawnApp();
  const vertex = { file: 'hero.vert', code: 'void main() { missing; }', includes: [] };
  renderer.addPainter('hero', (gpu) => ({ opaque: createProgram(gpu, { vertex, fragment: blank }).use }), {
    essential: true,
  });
  expect(() => app.step(0)).toThrow("hero.vert:1: 'missing'");
});

test('a changed shader is drawn on the next frame', async () => {
  const chunk = { file: 'level.glsl', code: 'const float LEVEL = 0.;', includes: [] };
  const { snap } = await drawnApp({ plugins: [fullscreen('void main() { o_color = vec4(LEVEL); }', [chunk])] });
  expect(snap().centre).toEqual([0, 0, 0]);
  chunk.code = 'const float LEVEL = 1.;';
  dispatchEvent(new Event('shaderchange'));
  expect(snap().centre).toEqual([255, 255, 255]);
});

test('a painter whose code comes late keeps its place in the order', async () => {
  const { app, renderer, snap } = await drawnApp();
  const ran = [];
  const noting = (name) => () => ({ opaque: () => ran.push(name) });
  const code = Promise.withResolvers();
  renderer.addPainter('late', code.promise);
  renderer.addPainter('prompt', noting('prompt'));
  snap();
  code.resolve(noting('late'));
  await app.assets.settled();
  snap();
  expect(ran).toEqual(['prompt', 'late', 'prompt']);
});

test('making a texture does not disturb those that a program reads', async () => {
  const code = 'uniform sampler2D u_paint; void main() { o_color = texture(u_paint, v_uv); }';
  const bind = (program, gpu) => {
    program.set('u_paint', createSolidTexture(gpu, 255, 0, 0, 255));
    createSolidTexture(gpu, 0, 255, 0, 255);
  };
  expect((await drawnApp({ plugins: [fullscreen(code, [], { bind })] })).snap().centre).toEqual([255, 0, 0]);
});

test('a misspelt uniform is an error', async () => {
  const plugins = [
    fullscreen('uniform float u_tint; void main() {}', [], { bind: (program) => program.set('u_tnit', 1) }),
  ];
  const { app } = await drawnApp({ plugins });
  expect(() => app.step(0)).toThrow('No uniform is called u_tnit');
});

test("the frame's fields lie where the shader compiler puts them", () => {
  const gpu = createGpu(openContext(document.createElement('canvas')), FRAME_DEFINES);
  const vertex = { file: 'eye', code: 'void main() { gl_Position = vec4(u_eye, 1.); }', includes: [frame] };
  const { gl } = gpu;
  const program = createProgram(gpu, { vertex, fragment: blank }).handle;
  const fields = Object.entries(createFrameUniforms()).filter(([name]) => name.startsWith('u_'));
  const indices = gl.getUniformIndices(
    program,
    fields.map(([name]) => name),
  );
  expect(fields).toHaveLength(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS));
  expect(fields.map(([, view]) => view.byteOffset)).toEqual([
    ...gl.getActiveUniforms(program, indices, gl.UNIFORM_OFFSET),
  ]);
  gpu.dispose();
});

test('a uniform that is changed in place, or set back, reaches the program', () => {
  const gpu = createGpu(openContext(document.createElement('canvas')));
  const code = 'uniform vec3 u_at; uniform float u_w; void main() { gl_Position = vec4(u_at, u_w); }';
  const program = createProgram(gpu, { vertex: { file: 'at', code, includes: [] }, fragment: blank });
  const setAndRead = (name, value) => {
    program.set(name, value);
    return gpu.gl.getUniform(program.handle, gpu.gl.getUniformLocation(program.handle, name));
  };
  program.use();
  const [typed, plain] = [Float32Array.of(1, 2, 3), [4, 5, 6]];
  for (const value of [typed, typed, plain, plain, typed]) {
    value[1]++;
    expect([...setAndRead('u_at', value)]).toEqual([...value]);
  }
  setAndRead('u_at', plain);
  expect(setAndRead('u_at', typed)).toEqual(typed);
  for (const value of [1, 1, 0.5, 1]) expect(setAndRead('u_w', value)).toBe(value);
  gpu.dispose();
});
