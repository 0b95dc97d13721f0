import { afterEach, expect, test, vi } from 'vitest';
import { ddsFile } from '../../support/dds.ts';
import { drawnProps } from '../../support/props.ts';

afterEach(() => vi.restoreAllMocks());

function hideExtension(hidden) {
  const { getExtension } = WebGL2RenderingContext.prototype;
  vi.spyOn(WebGL2RenderingContext.prototype, 'getExtension').mockImplementation(function (name) {
    return name === hidden ? null : getExtension.call(this, name);
  });
}

async function draw(material, side, dxgiFormat, body) {
  const files = { 'a.dds': ddsFile(side, side, { 84: 'DX10', 128: dxgiFormat }, body) };
  return (await drawnProps({ files, models: { wall: { material: { [material]: 'a.dds' } } } })).snap();
}

test.each([
  ['WEBGL_compressed_texture_s3tc', 'normal', 71, 8],
  ['WEBGL_compressed_texture_s3tc_srgb', 'albedo', 71, 8],
  ['EXT_texture_compression_rgtc', 'normal', 83, 16],
  ['EXT_texture_compression_bptc', 'albedo', 98, 16],
  ['OES_texture_float_linear', 'albedo', 2, 256],
])('without %s, a texture that needs it is refused by name', async (extension, material, dxgiFormat, bytes) => {
  hideExtension(extension);
  await expect(draw(material, 4, dxgiFormat, Array(bytes).fill(1))).rejects.toThrow(
    new RegExp(`a.dds: .* lacks ${extension}$`),
  );
});

test('without EXT_color_buffer_float, an odd-sized BC6H texture is still drawn', async () => {
  // Mode 11, with both ends of the line at a bright red and no green or blue.
  const block = 3n | (480n << 5n) | (480n << 35n);
  const bytes = Array.from({ length: 16 }, (_, i) => Number((block >> BigInt(i * 8)) & 255n));
  hideExtension('EXT_color_buffer_float');
  const [red, green] = (await draw('albedo', 3, 95, bytes)).centre;
  expect(red).toBeGreaterThan(100);
  expect(green).toBeLessThan(5);
});
