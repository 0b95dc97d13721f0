import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { setAppearance } from '../../components/appearance.ts';
import { addAttachment } from '../../components/attachment.ts';
import { addCharacter } from '../../components/character.ts';
import { Prop } from '../../components/prop.ts';
import { addTransform, Transform } from '../../components/transform.ts';
import { modelFromGeometry } from '../../src/formats/gltf/from-geometry.ts';
import { useLighting } from '../../src/render/lighting.ts';
import atmosphere from '../../src/render/shaders/atmosphere.glsl';
import shade from '../../src/render/shaders/shade.glsl';
import { characters } from '../../systems/characters/index.ts';
import { contactShadows } from '../../systems/contact-shadows/index.ts';
import { eyeAdaptation } from '../../systems/eye-adaptation/index.ts';
import { lightShafts } from '../../systems/light-shafts/index.ts';
import { useProps } from '../../systems/props/props.ts';
import { reflections } from '../../systems/reflections/index.ts';
import { sky } from '../../systems/sky/index.ts';
import { terrain } from '../../systems/terrain/index.ts';
import { bipedFile } from '../support/biped.ts';
import { clearDay, drawnApp, expectColor, fullscreen, shareOf } from '../support/browser.ts';
import { prop, withIds } from '../support/entities.ts';
import { drawnProps, expectLight, square, squareModel, studio } from '../support/props.ts';

const CHALK = { layers: [{ name: 'chalk', color: '#ffffff', roughness: 1 }] };
const BIPED = { level: { characterModels: { biped: { file: 'biped.gltf' } } }, files: { 'biped.gltf': bipedFile() } };
const linear = (byte) => (byte / 255) ** 2.2;
const onGround = ({ level, plugins = [], ...setup }) =>
  drawnProps({
    models: { quad: {} },
    ground: undefined,
    level: { terrain: CHALK, entities: [], ...level },
    plugins: [terrain, ...plugins],
    ...setup,
  });

async function spawnBiped(app, position, size = 1) {
  const entity = app.spawn();
  addTransform(app.world, entity, position, undefined, [size, size, size]);
  addCharacter(app.world, entity, 'biped');
  app.step(0);
  await app.assets.settled();
  return entity;
}

test('a character 200 m off casts a shadow, which goes with it', async () => {
  const level = { ...BIPED.level, lighting: studio(0.1, 0.5, { elevation: 45 }) };
  const { app, look, snap } = await onGround({ ...BIPED, level, plugins: [characters], shadows: true });
  const entity = await spawnBiped(app, [0, 0, 0], 150);
  look([140, 140, -20], [0, 0, -20]);
  // The sun is at 45°, so a shadow lies as far north as its caster is high.
  expectLight(snap().on([2, 0, -18]), 0.1, 3);
  app.despawn(entity);
  expectLight(snap().on([2, 0, -18]), 0.1 + 0.5 * Math.SQRT1_2, 3);
});

test.each([14, 90])('the shadow of a prop that moves leaves no trail, seen from %s m', async (height) => {
  const size = height / 8;
  const lid = prop('quad', [-2 * size, size, 0], { name: 'lid', moves: true, scale: size, rotation: [-90, 0, 0] });
  const level = { lighting: studio(0.1, 0.5, { elevation: 45 }), entities: withIds(lid) };
  const { app, look, snap } = await onGround({ level, shadows: true, width: 64, height: 48 });
  look([0, height, 0.1], [0, 0, 0]);
  const [entity] = app.query(Prop);
  const places = [-2, 0, 2].map((x) => x * size);
  // Enough frames for each place to be left at every stage of the near map's strips.
  for (let frame = 0; frame < 8; frame++) {
    const here = places[(frame + (frame >> 2)) % 3];
    Transform.position[entity * 3] = here;
    const picture = snap(1 / 30);
    for (const x of places) expectLight(picture.on([x, 0, -size]), x === here ? 0.1 : 0.1 + 0.5 * Math.SQRT1_2, 4);
  }
});

test('a kept shadow glides with the sun, and ends where the sun puts it', async () => {
  const level = {
    clock: { time: '12:30' },
    lighting: clearDay(),
    entities: withIds(prop('quad', [0, 60, 0], { scale: 20, rotation: [0, 0, 27] })),
  };
  const { app, look, snap } = await onGround({ level, shadows: true, width: 64, height: 48 });
  const lighting = useLighting(app);
  const shadowAt = () => vec3.scaleAndAdd([], [0, 60, 0], lighting.sunDirection, -60 / lighting.sunDirection[1]);
  look([0, 58, -41], [0, 0, -40]);
  /** In pixels, from the left. */
  const middleOfShadow = (seconds) => {
    const { data, width } = snap(seconds);
    let [sum, moment] = [0, 0];
    for (let i = 0; i < data.length / 4; i++) {
      const shade = Math.max(data[1] - 3 - data[i * 4 + 1], 0);
      [sum, moment] = [sum + shade, moment + shade * (i % width)];
    }
    return moment / sum;
  };
  const places = [middleOfShadow(0)];
  lighting.speed = 100;
  for (let frame = 0; frame < 20; frame++) places.push(middleOfShadow(0.1));
  const steps = places.slice(1).map((place, i) => Math.abs(place - places[i]));
  // It is drawn again about every sixth frame, so with no fade one step would be six times the mean.
  const mean = Math.abs(places[20] - places[0]) / 20;
  expect(mean).toBeGreaterThan(0.02);
  expect(Math.max(...steps)).toBeLessThan(mean * 3);
  lighting.time = 13.5;
  const picture = snap();
  expect(picture.on(shadowAt())[1]).toBeLessThan(picture.on([0, 0, -40])[1] - 50);
});

/** A person at x = -2, a post at 0 and a post in the air at 2.5, in ambient light and sunlight of 0.2 each. */
async function amongPosts() {
  const post = modelFromGeometry({
    geometry: square({ positions: Float32Array.of(-0.3, 2, 0, 0.3, 2, 0, -0.3, 0, 0, 0.3, 0, 0) }),
    material: {},
  });
  const level = { ...BIPED.level, lighting: studio(0.2, 0.2, { elevation: 90 }) };
  const plugins = [characters, contactShadows];
  const { app, look, snap } = await onGround({ ...BIPED, models: { post: { model: post } }, level, plugins });
  const person = await spawnBiped(app, [-2, 0, 0]);
  const [standing] = [0, 3].map((y) => useProps(app).spawn({ model: 'post', position: [y / 1.2, y, 0] }));
  snap();
  await app.assets.settled();
  look([0, 6, 4], [0, 0, 0]);
  return { app, snap, person, standing };
}

test('people and props dim the ambient light at their feet, and not far off, in the air, or the sun', async () => {
  const { app, snap, standing } = await amongPosts();
  const { on } = snap();
  for (const x of [-2, 0]) {
    const [near, further] = [0.2, 0.5].map((z) => linear(on([x, 0, z])[0]) - 0.2);
    expect(near).toBeGreaterThan(0.2 * 0.15);
    expect(near).toBeLessThan(0.2 * 0.7);
    expect(further).toBeGreaterThan(near);
    expectLight(on([x, 0, 1.4]), 0.4, 3);
  }
  expectLight(on([2.5, 0, 0.2]), 0.4, 3);
  app.despawn(standing);
  expectLight(snap().on([0, 0, 0.2]), 0.4, 3);
});

test('contact shadows are no darker for a pile or for what is carried, and go with what fades away', async () => {
  const { app, snap, person, standing } = await amongPosts();
  const atFeet = () => [-2, 0].map((x) => snap(0.02).on([x, 0, 0.2])[0]);
  const alone = atFeet();
  const pile = [0, 1, 2].map(() => useProps(app).spawn({ model: 'post', position: [0, 0, 0], moves: true }));
  const carried = useProps(app).spawn({ model: 'post', position: [0, 0, 0], moves: true });
  addAttachment(app.world, carried, person, 'head');
  const [burdened, piled] = atFeet();
  expect.soft(burdened).toBe(alone[0]);
  expect.soft(linear(piled) - 0.2).toBeGreaterThan(0.2 * 0.15);
  for (const entity of [person, standing, ...pile]) setAppearance(app.world, entity, { opacity: 0 });
  snap(0.02);
  for (const red of atFeet()) expect.soft(linear(red)).toBeCloseTo(0.4, 1.7);
});

test('mist is the integral of its density along the ray', async () => {
  const code = `void main() {
    float rise = gl_FragCoord.x - 12.5;
    o_color = vec4((mistAbove(u_mistFloor + 8.) - mistAbove(u_mistFloor + 8. + rise)) / rise);
  }`;
  const { snap } = await drawnApp({ plugins: [fullscreen(code, [atmosphere])], width: 32, height: 2 });
  const picture = snap();
  for (const x of [0, 5, 11, 20, 31]) {
    let sum = 0;
    for (let i = 0.5; i < 500; i++) sum += Math.min(Math.exp(-(8 + ((x - 12) * i) / 500) / 6), 1) / 500;
    expectColor(picture.at(x, 0), Array(3).fill(sum * 255));
  }
});

test('the eye leaves open ground alone, opens slowly on a dark picture, and at once in a fixed view', async () => {
  const light = Float32Array.of(0.2);
  const code = 'uniform float u_light; void main() { o_color = vec4(encodeScene(vec3(u_light)), 1.); }';
  const plugins = [
    fullscreen(code, [atmosphere], { bind: (program) => program.set('u_light', light[0]) }),
    eyeAdaptation,
  ];
  const setup = { level: { lighting: studio(1) }, plugins, width: 16, height: 16 };
  const { app, renderer, snap } = await drawnApp(setup);
  expectLight(snap(0.1).centre, 0.2);
  // As in photo mode.
  app.time.paused = true;
  light[0] = 0.063;
  // One stop under the band, of which 0.7 is made up, at 0.7 a second. A pixel's share of that falls with its light.
  const stops = 0.7 * (0.45 + 0.1 / 0.213);
  for (let frame = 1; frame <= 20; frame++)
    expectLight(snap(0.1).centre, 0.063 * 2 ** (stops * (1 - Math.exp(-0.07 * frame))));
  // As after a change of quality.
  renderer.rebuild();
  snap();
  expectLight(snap().centre, 0.063 * 2 ** stops);
  expectLight((await drawnApp({ ...setup, query: 'view=any' })).snap().centre, 0.063 * 2 ** stops);
});

test('misty air glows toward the sun, but not in a shadow', async () => {
  const lighting = studio(0.02, 1, { azimuth: 0, elevation: 20 }).map((state) => ({ ...state, mist: 0.5 }));
  const level = { lighting, entities: withIds(prop('quad', [-20, 15, -12], { scale: 40 })) };
  const glows = [];
  for (const plugins of [[], [lightShafts]]) {
    const { look, snap } = await onGround({ level, plugins, shadows: true, width: 32, height: 24 });
    for (const x of [-20, 20]) {
      look([x, 2, 0], [x, 1, -10]);
      glows.push(linear(snap().centre[0]));
    }
  }
  expect(glows[2]).toBeCloseTo(glows[0], 2);
  expect(glows[3]).toBeGreaterThan(glows[1] + 0.015);
});

test('the moon stands where the night shadows come from, among stars that are gone by day', async () => {
  const { app, look, snap } = await drawnApp({
    level: { lighting: clearDay() },
    query: 'time=00:00',
    plugins: [sky],
    width: 320,
    height: 240,
  });
  const lighting = useLighting(app);
  look([0, 0, 0], lighting.sunDirection);
  expect(Math.min(...snap().centre)).toBeGreaterThan(170);
  const specks = () => {
    const { data } = snap();
    return data.filter((red, at) => at % 4 === 0 && at % 1280 > 0 && red > data[at - 4] + 8).length;
  };
  look([0, 0, 0], [0, 1, -1]);
  expect(specks()).toBeGreaterThan(10);
  expect(shareOf(snap(), (red) => red > 60)).toBeLessThan(0.02);
  lighting.time = 12;
  expect(specks()).toBe(0);
});

test('a mirror shows what is behind the camera, the right way round, and follows when that changes', async () => {
  const sign = (color) => ({ model: squareModel({}, { color }), material: { unlit: true } });
  const models = {
    mirror: { model: squareModel({ metallic: 1, roughness: 0 }), material: { specular: 1 } },
    red: sign([0.4, 0, 0, 1]),
    green: sign([0, 0.4, 0, 1]),
  };
  const behind = (model, x, y) => prop(model, [x, y, 14], { scale: 4, rotation: [0, 180, 0], name: model });
  const entities = withIds(prop('mirror', [0, 0, 0], { scale: 4 }), behind('red', 3, 2.5), behind('green', -3, -2.5));
  const { app, snap, loseAndRestoreContext } = await drawnProps({
    models,
    level: { entities, lighting: studio(0.1) },
    plugins: [sky, reflections],
  });
  // The camera is 4 m from the mirror, and the signs 10 m from the camera.
  const [RED, GREEN] = [
    [1.2, 1, 0],
    [-1.2, -1, 0],
  ];
  await loseAndRestoreContext();
  snap();
  const { on } = snap();
  expectLight(on(RED), [0.4, 0, 0], 4);
  expectLight(on(GREEN), [0, 0.4, 0], 4);
  expectLight(on([1.2, -1, 0]), 0.1, 4);
  app.despawn(useProps(app).find('red'));
  for (let frame = 0; frame < 20; frame++) app.step(0.02);
  expectLight(snap().on(RED), 0.1, 4);
});

test('bounce warms open shade, most on walls that face away from the sun, and spares sunlight and rooms', async () => {
  // From the left: sunlit ground, shaded ground, shaded walls facing toward and away from the sun, and a room.
  const code = `void main() {
    int strip = int(v_uv.x * 5.);
    Surface surface = surfaceAt(u_eye + 1., strip == 2 ? vec3(0, 0, -1) : strip == 3 ? vec3(0, 0, 1) : vec3(0, 1, 0));
    surface.specular = 0.;
    surface.sunVisibility = strip == 0 ? 1. : 0.;
    if (strip == 4) surface.ambient = vec3(.05, .03, 0.);
    o_color = vec4(lightOn(surface).diffuse * .5, 1.);
  }`;
  const stripsWith = async (bounce) => {
    const lighting = studio(0.2, 1, { azimuth: 0, elevation: 30 }).map((state) => ({ ...state, bounce }));
    const { at } = (await drawnApp({ level: { lighting }, plugins: [fullscreen(code, [shade])], width: 50 })).snap();
    return [5, 15, 25, 35, 45].map((x) => at(x, 5));
  };
  const [without, [sunlit, ground, toward, away, room]] = [await stripsWith(0), await stripsWith(1)];
  expectColor(without[1], [25.5, 25.5, 25.5], 1);
  expect([sunlit, room]).toEqual([without[0], without[4]]);
  expect(ground[0]).toBeGreaterThan(without[1][0] + 6);
  expect(away[0]).toBeGreaterThan(toward[0] + 6);
  expect(away[0]).toBeGreaterThan(away[2] + 6);
});
