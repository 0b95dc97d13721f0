/** Decodes a build's packed maps. It is apart from ground-worker.ts so that a player downloads no PNG decoder. */
import { expose, transfer } from 'comlink';
import { unpackMap } from '../../formats/map-packing.ts';
import type { Samples } from '../../formats/png.ts';
import type { GroundDecoders } from '../../ground/ground-files.ts';
import { heightfieldOf } from '../../ground/heightmap.ts';
import { maskOf } from '../../ground/mask.ts';
import { splatMapOf } from '../../ground/splat.ts';
import { blameFile } from '../../util/errors.ts';

const unpack = (path: string, bytes: Uint8Array): Promise<Samples> => blameFile(path, () => unpackMap(bytes));

const decoders: GroundDecoders = {
  async heightfield(path, bytes, terrain) {
    const field = await blameFile(path, async () => heightfieldOf(await unpack(path, bytes), terrain));
    return transfer(field, [field.heights.buffer]);
  },
  async splatMap(path, bytes) {
    const map = splatMapOf(await unpack(path, bytes));
    return transfer(map, [map.weights.buffer]);
  },
  async mask(path, bytes) {
    const mask = maskOf(await unpack(path, bytes));
    return transfer(mask, [mask.values.buffer]);
  },
};
expose(decoders);
