// The forest in @three.ez/instanced-mesh: an InstancedMesh2 with a BVH for each model. Its levels are Highmeadow's meshes,
// then an octahedral impostor that blends three frames, then one that shows the nearest, all at Highmeadow's mean distances.
// `thin=0` draws every far tree, `sort` draws near to far, and `reference` draws only the finest meshes.
import { createRadixSort, InstancedMesh2 } from '@three.ez/instanced-mesh';
import {
  Box3,
  Color,
  DoubleSide,
  FrontSide,
  LinearMipmapLinearFilter,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  Sphere,
  Vector3,
  Vector4,
  WebGLRenderTarget,
} from 'three';
import { FOREST_FLOOR, forestHeight, forestOf } from '../../src/devtools/workloads/forest.ts';
import {
  keptShare,
  LEAST_KEPT,
  PLAIN_PIXELS,
  THINNING,
  thinnedFrom,
  thinningOf,
} from '../../systems/scatter/drawing/thinning.ts';
import { threeStage } from '../stages/three.js';
import { LIGHT, PIXELS_PER_METRE, SKY } from '../workloads/settings.js';
import { loadTrees, mergeParts } from '../workloads/trees.js';

const [FRAMES, RISE] = [8, 0.65];
/** The mean of the share of a level's distance at which Highmeadow's copies change. */
const JITTER = 0.89;
const COPY = 6;
const UP = new Vector3(0, 1, 0);

const MESH_VERTEX = `#include <instanced_pars_vertex>
attribute vec3 color;
varying vec3 v_normal, v_color;
varying vec2 v_uv;
void main() {
#ifdef CAPTURE
  mat4 place = mat4(1.);
#else
  mat4 place = getInstancedMatrix();
#endif
  v_normal = mat3(place) * normal;
  v_color = color;
  v_uv = uv;
  gl_Position = projectionMatrix * (viewMatrix * (place * vec4(position, 1.)));
}`;

const MESH_FRAGMENT = `${LIGHT}
uniform sampler2D map;
uniform float cutoff;
varying vec3 v_normal, v_color;
varying vec2 v_uv;
void main() {
  vec4 texel = texture2D(map, v_uv) * vec4(v_color, 1.);
  float coverage = cutoff > 0. ? (texel.a - cutoff) / max(fwidth(texel.a), 1e-4) + .5 : 1.;
#ifdef CAPTURE
  if (coverage < .5) discard;
  gl_FragColor = vec4(CAPTURE == 0 ? texel.rgb : normalize(v_normal) * .5 + .5, 1.);
#else
  gl_FragColor = vec4(texel.rgb * sqrt(SKYLIGHT + sunlight(normalize(v_normal))), clamp(coverage, 0., 1.));
#endif
}`;

const IMPOSTOR_VARYINGS = `varying vec4 v_first;
varying vec3 v_sun;
#ifdef BLENDS
varying vec4 v_second, v_third;
varying vec3 v_weights;
#endif
`;

const IMPOSTOR_VERTEX = `#include <instanced_pars_vertex>
${LIGHT}${IMPOSTOR_VARYINGS}
uniform vec4 sphere;
uniform vec4 shape; // Half its width and height in radii; the metres from which it is thinned, and how much.
mat3 axesOf(vec3 direction) {
  vec3 right = normalize(vec3(direction.z + 1e-6, 0., -direction.x));
  return mat3(right, cross(direction, right), direction);
}
vec4 inFrame(vec2 frame, vec3 point, vec3 toEye) {
  vec2 at = frame / ${FRAMES - 1}. - .5, level = vec2(at.x + at.y, at.x - at.y);
  mat3 axes = axesOf(normalize(vec3(level.x, (1. - abs(level.x) - abs(level.y)) * ${RISE}, level.y)));
  return vec4(((point - toEye * dot(point, axes[2]) / max(dot(toEye, axes[2]), .5)) * axes).xy * .5, frame + .5);
}
void main() {
  mat4 place = getInstancedMatrix();
  vec3 centre = (place * vec4(sphere.xyz, 1.)).xyz, toEye = normalize((cameraPosition - centre) * mat3(place));
  mat3 axes = axesOf(toEye);
  vec2 corner = position.xy * vec2(shape.x, min(shape.y * axes[1].y + shape.x * abs(toEye.y), 1.));
  vec2 level = toEye.xz / (abs(toEye.x) + abs(toEye.z) + max(toEye.y, 0.) / ${RISE});
  vec2 grid = (vec2(level.x + level.y, level.x - level.y) * .5 + .5) * ${FRAMES - 1}.;
  vec3 point = axes * vec3(corner, 0.);
#ifdef BLENDS
  vec2 cell = clamp(floor(grid), 0., ${FRAMES - 2}.), within = grid - cell;
  v_weights = vec3(1. - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
  v_first = inFrame(cell, point, toEye);
  v_second = inFrame(cell + (within.x > within.y ? vec2(1., 0.) : vec2(0., 1.)), point, toEye);
  v_third = inFrame(cell + 1., point, toEye);
#else
  v_first = inFrame(floor(grid + .5), point, toEye);
  float kept = mix(1., clamp(pow(shape.z / distance(cameraPosition, centre), ${THINNING}), ${LEAST_KEPT}, 1.), shape.w);
  corner *= pow(vec2(kept), vec2(-.5, mix(-.08, -.5, toEye.y * toEye.y)));
#endif
  v_sun = normalize(SUN * mat3(place));
  gl_Position = projectionMatrix * (viewMatrix * vec4(centre + mat3(place) * (axes * vec3(corner * sphere.w, 0.)), 1.));
}`;

const IMPOSTOR_FRAGMENT = `${LIGHT}${IMPOSTOR_VARYINGS}
uniform sampler2D colors, normals;
vec4 frameOf(sampler2D atlas, vec4 frame) { return texture2D(atlas, (frame.zw + clamp(frame.xy, -.5, .5)) / ${FRAMES}.); }
vec4 read(sampler2D atlas) {
#ifdef BLENDS
  return frameOf(atlas, v_first) * v_weights.x + frameOf(atlas, v_second) * v_weights.y + frameOf(atlas, v_third) * v_weights.z;
#else
  return frameOf(atlas, v_first);
#endif
}
void main() {
  vec4 color = read(colors) + 1e-4;
  float facing = dot(read(normals).xyz / color.a * 2. - 1., v_sun);
  gl_FragColor = vec4(color.rgb / color.a * sqrt(SKYLIGHT + sunlight(SUN * facing)), clamp(color.a * 1.6 - .3, 0., 1.));
}`;

function geometryOf(stage, level) {
  const merged = mergeParts(level);
  const geometry = stage.geometry(merged);
  for (const [material, [first, count]] of merged.groups.entries()) geometry.addGroup(first, count, material);
  return geometry;
}

function materialsOf({ parts }, maps, white, defines = {}) {
  return parts.map(({ material: { maps: own, alphaMode, cutoff, doubleSided } }) => {
    const isCutout = alphaMode === 'cutout';
    return new ShaderMaterial({
      defines,
      vertexShader: MESH_VERTEX,
      fragmentShader: MESH_FRAGMENT.replace('cutoff > 0.', `${isCutout}`),
      uniforms: { map: { value: maps[own.baseColor?.picture] ?? white }, cutoff: { value: cutoff } },
      side: doubleSided ? DoubleSide : FrontSide,
      alphaToCoverage: isCutout,
    });
  });
}

/** One of the impostor's two atlases. */
function capture({ renderer }, mesh, { mesh: { centre }, radius, size }) {
  const side = size * FRAMES;
  const target = new WebGLRenderTarget(side, side, { generateMipmaps: true, minFilter: LinearMipmapLinearFilter });
  const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, radius * 2);
  renderer.setClearColor(0, 0);
  target.scissorTest = true;
  mesh.frustumCulled = false;
  for (let frame = 0; frame < FRAMES ** 2; frame++) {
    const [column, row] = [frame % FRAMES, Math.floor(frame / FRAMES)];
    const [x, z] = [(column + row) / (FRAMES - 1) - 1, (column - row) / (FRAMES - 1)];
    camera.position
      .set(x, (1 - Math.abs(x) - Math.abs(z)) * RISE, z)
      .setLength(radius)
      .add(new Vector3(...centre));
    camera.lookAt(...centre);
    target.scissor.copy(target.viewport.set(column * size, row * size, size, size));
    renderer.setRenderTarget(target);
    renderer.render(mesh, camera);
  }
  renderer.setRenderTarget(null);
  return { value: target.texture };
}

function addTrees(stage, { mesh, impostor, pictures, copies }, { pixels, thinning, sorts, isReference }) {
  const maps = pictures.map((picture) => Object.assign(stage.texture(picture), { anisotropy: 1 }));
  const white = stage.texture({ data: new Uint8Array(4).fill(255), width: 1, height: 1 });
  const { bounds, centre, radius, levels } = mesh;
  const count = copies.length / COPY;
  // The library measures to a copy's middle, and Highmeadow to the sphere round it.
  const beyond = (metres) => metres * JITTER + radius;
  const impostorFrom = impostor.error * PIXELS_PER_METRE;
  const first = Object.assign(geometryOf(stage, levels[0]), {
    boundingSphere: new Sphere(new Vector3(...centre), radius),
    boundingBox: new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max)),
  });
  const trees = new InstancedMesh2(first, materialsOf(levels[0], maps, white), {
    capacity: count,
    renderer: stage.renderer,
  });
  for (const level of levels.slice(1)) {
    const from = Math.max(level.distance, level.error * PIXELS_PER_METRE);
    if (from < impostorFrom && !isReference)
      trees.addLOD(geometryOf(stage, level), materialsOf(level, maps, white), beyond(from));
  }

  const [colors, normals] = [0, 1].map((CAPTURE) =>
    capture(
      stage,
      new Mesh(geometryOf(stage, impostor.level), materialsOf(impostor.level, maps, white, { CAPTURE })),
      impostor,
    ),
  );
  const half = (axis) => Math.min((bounds.max[axis] - bounds.min[axis]) / 2 / impostor.radius, 1);
  const from = thinnedFrom(pixels);
  const uniforms = {
    colors,
    normals,
    sphere: { value: new Vector4(...centre, impostor.radius) },
    shape: { value: new Vector4(Math.min(Math.max(half(0), half(2)) * 1.1, 1), half(1), from, thinning) },
  };
  const addImpostor = (defines, metres) => {
    const shaders = { vertexShader: IMPOSTOR_VERTEX, fragmentShader: IMPOSTOR_FRAGMENT };
    trees.addLOD(
      new PlaneGeometry(2, 2),
      new ShaderMaterial({ ...shaders, defines, uniforms, alphaToCoverage: true }),
      metres,
    );
  };
  if (!isReference) {
    addImpostor({ BLENDS: 1 }, beyond(impostorFrom));
    addImpostor({}, Math.max((radius * 2 * PIXELS_PER_METRE) / PLAIN_PIXELS, beyond(impostorFrom) + 1));
  }

  const all = Float32Array.from(copies);
  trees.addInstances(count, (tree, i) => {
    tree.position.fromArray(all, i * COPY);
    tree.scale.setScalar(all[i * COPY + 3]);
    tree.quaternion.setFromAxisAngle(UP, all[i * COPY + 4]);
  });
  trees.computeBVH();
  if (sorts) Object.assign(trees, { sortObjects: true, customSort: createRadixSort(trees) });
  if (thinning > 0) {
    // Worked out once for each tree, so that a frame only compares.
    const places = Float32Array.from(all, (value, at) =>
      at % COPY === 5 ? lastSquared(value, from, thinning) : value,
    );
    trees.onFrustumEnter = (i, { position: { x, y, z } }) =>
      (places[i * COPY] - x) ** 2 + (places[i * COPY + 1] - y) ** 2 + (places[i * COPY + 2] - z) ** 2 <
      places[i * COPY + 5];
  }
  stage.scene.add(trees);
}

/** The square of the distance at which a tree of this rank is thinned out. */
function lastSquared(rank, from, thinning) {
  if (rank <= keptShare(Infinity, from, thinning)) return Infinity;
  return (from / ((rank - 1 + thinning) / thinning) ** (1 / THINNING)) ** 2;
}

function addGround(stage, size) {
  const geometry = new PlaneGeometry(size, size, 128, 128).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, forestHeight(position.getX(i), position.getZ(i)));
  geometry.computeVertexNormals();
  const color = new Color(FOREST_FLOOR).convertLinearToSRGB().toArray();
  const material = stage.material({
    vertex: `${LIGHT}attribute vec3 position, normal; varying vec3 v_color;
      void main() { v_color = vec3(${color}) * sqrt(SKYLIGHT + sunlight(normal)); gl_Position = VIEW_PROJECTION * vec4(position, 1.); }`,
    fragment: 'varying vec3 v_color; void main() { gl_FragColor = vec4(v_color, 1.); }',
  });
  stage.mesh(geometry, material, 1);
}

async function start(options) {
  const work = forestOf(options);
  const stage = threeStage(document.querySelector('canvas'));
  const models = (await loadTrees(work)).filter(({ copies }) => copies.length > 0);
  const sum = (of) => models.reduce((total, { mesh, copies }) => total + (of(mesh) * copies.length) / COPY, 0);
  const cover =
    sum(({ bounds: { min, max } }) => ((max[0] - min[0]) * (max[2] - min[2]) * Math.PI) / 4) / work.size ** 2;
  const settings = {
    pixels: (sum(({ radius }) => radius * 2) / sum(() => 1)) * PIXELS_PER_METRE,
    thinning: options.get('thin') === '0' || options.has('reference') ? 0 : thinningOf(cover),
    sorts: options.has('sort'),
    isReference: options.has('reference'),
  };
  for (const model of models) addTrees(stage, model, settings);
  addGround(stage, work.size);
  await stage.run(SKY, work.aim);
}

window.ready = start(new URLSearchParams(location.search));
