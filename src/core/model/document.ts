/** Reads a .gltf or .glb with glTF-Transform, and checks what that library takes on trust. */
import { Accessor, type Document, type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import {
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { blameFile, InputError, messageOf } from '../errors.ts';
import type { ReadFile } from '../files.ts';

/** A sparse accessor can ask for any amount of memory in a few bytes. */
const MAX_NUMBERS = 2 ** 28;

const EXTENSIONS = [
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

/** The path of a file that the model at `modelPath` names. */
export function resolveUri(modelPath: string, uri: string): string {
  // Exporters do not all escape file names, so a "%" that starts no escape stands for itself.
  const path = uri.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent).replaceAll('\\', '/');
  if (/^(\/|\w+:)/.test(path)) throw new InputError(`"${uri}" must be a path relative to the model`);
  let joined = modelPath.replace(/[^/\\]*$/, '') + path;
  const detour = /(?<=^|\/)(\.\/|(?!\.\.\/)[^/]+\/\.\.\/)/;
  while (detour.test(joined)) joined = joined.replace(detour, '');
  return joined;
}

class FileIO extends PlatformIO {
  constructor(private readonly readFile: ReadFile) {
    super();
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string, type: 'view' | 'text'): Promise<Uint8Array | string> {
    const bytes = await this.readFile(uri);
    return type === 'view' ? bytes : new TextDecoder().decode(bytes);
  }

  /** `resolve` is given the model's own path. */
  protected dirname(uri: string): string {
    return uri;
  }

  protected resolve(base: string, uri: string): string {
    return resolveUri(base, uri);
  }
}

function checkExtensions(json: GLTF.IGLTF): void {
  for (const name of json.extensionsRequired ?? []) {
    if (EXTENSIONS.some((extension) => extension.EXTENSION_NAME === name)) continue;
    throw new InputError(`It needs ${name}, which is not supported. Export it again without that extension.`);
  }
}

function checkAccessors(json: GLTF.IGLTF, document: Document): void {
  for (const [i, accessor] of document.getRoot().listAccessors().entries()) {
    if (accessor.getCount() !== json.accessors?.[i].count) throw new InputError(`Accessor ${i} is cut short`);
  }
}

function checkSize(json: GLTF.IGLTF): void {
  const numbers = (json.accessors ?? []).reduce((sum, a) => sum + a.count * Accessor.getElementSize(a.type), 0);
  if (numbers > MAX_NUMBERS) throw new InputError(`It holds ${numbers} numbers; the limit is ${MAX_NUMBERS}`);
}

export async function readDocument(path: string, read: ReadFile): Promise<Document> {
  await MeshoptDecoder.ready;
  const io = new FileIO((file) => blameFile(file, () => read(file)))
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  try {
    const file = await io.readAsJSON(path);
    checkExtensions(file.json);
    checkSize(file.json);
    for (const { sparse } of file.json.accessors ?? []) {
      // Left out, these would inherit the accessor's own offset in glTF-Transform.
      for (const part of sparse ? [sparse.indices, sparse.values] : []) part.byteOffset ??= 0;
    }
    const document = await io.readJSON(file);
    checkAccessors(file.json, document);
    return document;
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`This is not a whole glTF 2.0 file (${messageOf(cause).split('\n')[0]})`, { cause });
  }
}

/** An accessor's numbers as floats, with normalised integers scaled. */
export function floatsOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray() ?? [];
  const floats = array instanceof Float32Array ? array : Float32Array.from(array);
  if (accessor.getNormalized() && floats !== array) {
    const signed = array instanceof Int8Array || array instanceof Int16Array;
    const largest = 2 ** (8 * accessor.getComponentSize() - (signed ? 1 : 0)) - 1;
    for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / largest, -1);
  }
  return floats;
}
