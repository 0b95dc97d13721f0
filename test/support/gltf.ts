/** Writes glTF files from plain descriptions, without the libraries that the product reads them with. */

const SIZES = { POSITION: 3, NORMAL: 3, TANGENT: 4, TEXCOORD: 2, COLOR: 4, JOINTS: 4, WEIGHTS: 4, '': 1 };
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const COMPONENTS = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 };

export const dataUri = (bytes, type = 'application/octet-stream') =>
  `data:${type};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;

/**
 * Nodes name their `parent`; primitives hold their attributes as arrays, beside `indices`, `targets`, `material` and
 * `mode`. `edit(json, view)` may change the result; `view(typedArray)` stores bytes and returns the view's index.
 */
export function gltfFile({ nodes = [{ mesh: 0 }], meshes = [], skins = [], clips = [], ...rest }, edit = () => {}) {
  const json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], buffers: [], ...rest };
  const view = (array) => {
    const buffer = json.buffers.push({ byteLength: array.byteLength, uri: dataUri(new Uint8Array(array.buffer)) }) - 1;
    return json.bufferViews.push({ buffer, byteLength: array.byteLength }) - 1;
  };
  const accessor = (values, size, Plain = Float32Array) => {
    const array = Array.isArray(values) ? Plain.from(values) : values;
    const componentType = COMPONENTS[array.constructor.name];
    const normalized = Plain === Float32Array && componentType !== 5126;
    const count = array.length / size;
    return json.accessors.push({ bufferView: view(array), componentType, normalized, count, type: TYPES[size] }) - 1;
  };
  const attributes = (arrays, sizes) =>
    Object.fromEntries(
      Object.entries(arrays).map(([name, values]) => [
        name,
        accessor(values, sizes[name.split('_')[0]], name.startsWith('JOINTS') ? Uint16Array : Float32Array),
      ]),
    );

  json.meshes = meshes.map(({ primitives, targetNames, ...mesh }) => ({
    ...mesh,
    extras: { targetNames },
    primitives: primitives.map(({ indices, targets, material, mode, ...arrays }) => ({
      attributes: attributes(arrays, SIZES),
      indices: indices && accessor(indices, 1, Uint16Array),
      targets: targets?.map((target) => attributes(target, { ...SIZES, TANGENT: 3 })),
      material,
      mode,
    })),
  }));
  const childrenOf = (parent) => [...nodes.keys()].filter((i) => nodes[i].parent === parent);
  json.nodes = nodes.map(({ parent: _, ...node }, i) => ({ ...node, children: childrenOf(i) }));
  json.scenes = [{ nodes: childrenOf(undefined) }];
  json.skins = skins.map(({ joints, binds }) => ({ joints, inverseBindMatrices: binds && accessor(binds.flat(), 16) }));
  json.animations = clips.map(({ name, channels }) => ({
    name,
    channels: channels.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
    samplers: channels.map(({ path, times, values, interpolation }) => ({
      input: accessor(times, 1),
      output: accessor(values.flat(), path === 'weights' ? 1 : values[0].length),
      interpolation,
    })),
  }));
  edit(json, view);
  return new TextEncoder().encode(JSON.stringify(json));
}

/** A square of side `2 * half` round (x, y, z), facing +Z. */
export function square(half = 0.5, [x, y, z] = [0, 0, 0]) {
  return {
    POSITION: [x - half, y - half, z, x + half, y - half, z, x + half, y + half, z, x - half, y + half, z],
    NORMAL: repeat([0, 0, 1], 4),
    TEXCOORD_0: [0, 1, 1, 1, 1, 0, 0, 0],
    indices: [0, 1, 2, 0, 2, 3],
  };
}

export const repeat = (values, times) => Array(times).fill(values).flat();
