import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { BoundingInfo } from '@babylonjs/core/Culling/boundingInfo.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RawTexture2DArray } from '@babylonjs/core/Materials/Textures/rawTexture2DArray.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { FAR, FOV, NEAR } from '../workloads/settings.js';

const VERTEX = `uniform mat4 world;
uniform mat4 viewProjection;
uniform float seconds;
#define MODEL world
#define VIEW_PROJECTION viewProjection
`;

export function babylonStage(canvas) {
  const engine = new Engine(canvas, true, { stencil: false, alpha: false, powerPreference: 'high-performance' });
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true, skipPointerMovePicking: true });
  scene.setRenderingOrder(0, (a, b) => a.getMesh().alphaIndex - b.getMesh().alphaIndex);
  const camera = new TargetCamera('', Vector3.Zero(), scene);
  Object.assign(camera, { fov: (FOV * Math.PI) / 180, minZ: NEAR, maxZ: FAR });
  const materials = [];

  function add({ geometry, extent }, material, alphaIndex) {
    const mesh = new Mesh('', scene);
    geometry.applyToMesh(mesh);
    const corner = new Vector3(...extent);
    mesh.setBoundingInfo(new BoundingInfo(corner.negate(), corner));
    const sideOrientation = Constants.MATERIAL_CounterClockWiseSideOrientation;
    return Object.assign(mesh, { material, alphaIndex, sideOrientation, isPickable: false }).freezeWorldMatrix();
  }

  return {
    scene,

    texture({ data, width, height, layers, tiled = false }) {
      const floats = data instanceof Float32Array;
      const filtered = tiled ? Constants.TEXTURE_TRILINEAR_SAMPLINGMODE : Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
      const sampling = floats ? Constants.TEXTURE_NEAREST_SAMPLINGMODE : filtered;
      const type = floats ? Constants.TEXTURETYPE_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE;
      const rest = [Constants.TEXTUREFORMAT_RGBA, scene, tiled, false, sampling, type];
      const texture = layers
        ? new RawTexture2DArray(data, width, height, layers, ...rest)
        : new RawTexture(data, width, height, ...rest);
      texture.wrapU = texture.wrapV = tiled ? Constants.TEXTURE_WRAP_ADDRESSMODE : Constants.TEXTURE_CLAMP_ADDRESSMODE;
      return Object.assign(texture, { anisotropicFilteringLevel: tiled ? 4 : 1 });
    },

    material({ vertex, fragment, attributes, textures = {}, doubleSided }) {
      const source = { vertexSource: VERTEX + vertex, fragmentSource: fragment };
      const uniforms = ['world', 'viewProjection', 'seconds'];
      const material = new ShaderMaterial('', scene, source, { attributes, uniforms, samplers: Object.keys(textures) });
      for (const [name, texture] of Object.entries(textures)) material.setTexture(name, texture);
      materials.push(material);
      return Object.assign(material, { backFaceCulling: !doubleSided, checkReadyOnlyOnce: true });
    },

    geometry({ attributes, indices, extent = [1, 1, 1] }) {
      const geometry = new Geometry(Geometry.RandomId(), scene);
      for (const [name, [values, size]] of Object.entries(attributes))
        geometry.setVerticesData(name, values, false, size);
      geometry.setIndices(indices);
      return { geometry, extent };
    },

    mesh(geometry, material, order) {
      const mesh = add(geometry, material, order);
      return {
        moveTo(x, y, z) {
          mesh.position.set(x, y, z);
          mesh.freezeWorldMatrix();
        },
        show: (visible) => mesh.setEnabled(visible),
      };
    },

    instances(geometry, material, order, data) {
      const mesh = Object.assign(add(geometry, material, order), { alwaysSelectAsActiveMesh: true });
      const buffer = new Buffer(engine, data, true, 8, false, true);
      for (const [i, name] of ['placeA', 'placeB'].entries())
        mesh.setVerticesBuffer(
          new VertexBuffer(engine, buffer, name, { stride: 8, offset: i * 4, size: 4, instanced: true }),
        );
      return (count) => {
        mesh.isVisible = count > 0;
        mesh.forcedInstanceCount = count;
        if (count > 0) buffer.updateDirectly(data.subarray(0, count * 8), 0);
      };
    },

    async run(background, frame) {
      scene.clearColor = new Color4(...background, 1);
      const [eye, target, point] = [[0, 0, 0], [0, 0, 0], new Vector3()];
      let number = 0;
      frame(eye, target, number);
      await scene.whenReadyAsync();
      engine.runRenderLoop(() => {
        frame(eye, target, ++number);
        camera.position.fromArray(eye);
        camera.setTarget(point.fromArray(target));
        for (const material of materials) material.setFloat('seconds', number / 60);
        scene.render();
      });
    },
  };
}
