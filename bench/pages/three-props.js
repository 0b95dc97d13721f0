// The props workload as one three.js BatchedMesh: one call, Lambert shading, and Highmeadow's own levels of detail at
// the same pixel of error. `sort=0`, `cull=0` and `lod=0` switch those steps off, so that the fastest mix can be found.
import {
  BatchedMesh,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DirectionalLight,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  MeshLambertMaterial,
  Object3D,
  PerspectiveCamera,
  RepeatWrapping,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
} from 'three';
import { linearToSrgb } from '../../src/core/color.ts';
import { buildLods, orderForCache } from '../../src/core/model/lods.ts';
import { gather } from '../../src/core/model/vertices.ts';
import { lodOptions, mergeLods } from '../../src/core/props/shape.ts';
import {
  GLAZE_SIZE,
  glazePicture,
  POT_LIGHTMAP_SIZE,
  POT_SHAPES,
  potLight,
  potMesh,
  pottery,
} from '../../src/devtools/workloads/pottery.ts';

const options = new URLSearchParams(location.search);
const isOn = (name) => options.get(name) !== '0';
const { pots, aim } = pottery(options);
const across = Math.ceil(Math.sqrt(pots.length));

function geometryOf(mesh, indices) {
  const used = [...new Set(indices)];
  const geometry = new BufferGeometry().setIndex(Array.from(indices, (index) => used.indexOf(index)));
  const attributes = {
    position: mesh.positions,
    normal: mesh.normals,
    color: mesh.colors,
    uv: mesh.uv0,
    uv1: mesh.uv1,
  };
  for (const [name, values] of Object.entries(attributes)) {
    const size = values.length / (mesh.positions.length / 3);
    geometry.setAttribute(name, new BufferAttribute(gather(values, size, used), size));
  }
  return geometry;
}

async function levelsOf(shape) {
  const mesh = potMesh(shape);
  const lods = await buildLods(mesh, lodOptions({ ...mesh, lightmapUvs: mesh.uv1 }, true));
  for (const lod of lods) lod.indices = await orderForCache(lod.indices);
  return mergeLods([lods]).map(({ error, indices }) => ({ error, geometry: geometryOf(mesh, indices[0]) }));
}

function lightmappedMaterial() {
  const [size, width] = [POT_LIGHTMAP_SIZE, across * POT_LIGHTMAP_SIZE];
  const light = new Uint8Array(width * width * 4).map((_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    const pot = Math.floor(y / size) * across + Math.floor(x / size);
    return 255 * linearToSrgb(Math.min(potLight(pot, (x % size) / (size - 1), (y % size) / (size - 1), at % 4), 1));
  });
  const common = { colorSpace: SRGBColorSpace, magFilter: LinearFilter, needsUpdate: true };
  const lightMap = Object.assign(new DataTexture(light, width, width), common, { minFilter: LinearFilter, channel: 1 });
  const map = Object.assign(new DataTexture(glazePicture(), GLAZE_SIZE, GLAZE_SIZE), common, {
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    wrapS: RepeatWrapping,
    anisotropy: 4,
  });
  const material = new MeshLambertMaterial({ map, lightMap, lightMapIntensity: Math.PI, vertexColors: true });
  // The atlas is a grid, so a pot's rectangle follows from its number with no fetch.
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      '#include <batching_vertex>',
      `$&
      int pot = int(getIndirectIndex(gl_DrawID));
      vLightMapUv = (vLightMapUv + vec2(pot % ${across}, pot / ${across})) / ${across}.;`,
    );
  };
  return material;
}

async function start() {
  const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas'), antialias: true });
  renderer.setSize(innerWidth, innerHeight);
  const camera = new PerspectiveCamera(60, innerWidth / innerHeight, 0.15, 6000);
  const sun = new DirectionalLight(0xffe2b8, 1.6 * Math.PI);
  sun.position.set(1, 2, 2);

  const shapes = await Promise.all(Array.from({ length: POT_SHAPES }, (_, shape) => levelsOf(shape)));
  const total = (countOf) => shapes.flat().reduce((sum, { geometry }) => sum + countOf(geometry), 0);
  const [vertices, indices] = [total(({ attributes }) => attributes.position.count), total(({ index }) => index.count)];
  const batch = new BatchedMesh(pots.length, vertices, indices, lightmappedMaterial());
  Object.assign(batch, { sortObjects: isOn('sort'), perObjectFrustumCulled: isOn('cull'), frustumCulled: false });
  for (const level of shapes.flat()) {
    level.id = batch.addGeometry(level.geometry);
    level.geometry.computeBoundingSphere();
  }

  const pose = new Object3D();
  for (const { shape, position, yawDegrees, scale } of pots) {
    pose.position.set(...position);
    pose.rotation.y = MathUtils.degToRad(yawDegrees);
    pose.scale.setScalar(scale);
    pose.updateMatrix();
    batch.setMatrixAt(batch.addInstance(shapes[shape][0].id), pose.matrix);
  }

  const pixelsPerMetre = innerHeight / (2 * Math.tan(Math.PI / 6));
  const shown = new Uint8Array(pots.length);
  function chooseLevels(eye) {
    for (let i = 0; i < pots.length; i++) {
      const { shape, position, scale } = pots[i];
      const levels = shapes[shape];
      const { center, radius } = levels[0].geometry.boundingSphere;
      const squared = (position[0] - eye[0]) ** 2 + (center.y * scale - eye[1]) ** 2 + (position[2] - eye[2]) ** 2;
      const allowed = (Math.sqrt(squared) / scale - radius) / pixelsPerMetre;
      let level = 0;
      while (level + 1 < levels.length && levels[level + 1].error < allowed) level++;
      if (shown[i] !== level) batch.setGeometryIdAt(i, levels[level].id);
      shown[i] = level;
    }
  }

  const scene = new Scene().add(sun, batch);
  const eye = [0, 0, 0];
  const target = [0, 0, 0];
  let frame = 0;
  renderer.setAnimationLoop(() => {
    aim(eye, target, frame++);
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    if (isOn('lod')) chooseLevels(eye);
    renderer.render(scene, camera);
    // As Highmeadow does, so that the GPU starts while the CPU works on the next frame.
    renderer.getContext().flush();
  });
}

window.ready = start();
