import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test, vi } from 'vitest';
import { register as blendshapes } from '../../src/cli/commands/blendshapes.ts';
import { register as dds } from '../../src/cli/commands/dds.ts';
import { gltfFile, square } from '../support/gltf.ts';
import { scratchFolder } from '../support/scratch.ts';

const folder = scratchFolder();
const at = (name) => join(folder, name);

function file(name, contents) {
  writeFileSync(at(name), contents);
  return at(name);
}

async function run(...words) {
  const program = new Command();
  for (const register of [blendshapes, dds]) register(program);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    await program.parseAsync(words, { from: 'user' });
    return log.mock.calls.join('\n');
  } finally {
    log.mockRestore();
  }
}

/** By the offsets that Microsoft documents for a DX10 header. */
function openDds(path, Texels) {
  const { buffer } = new Uint8Array(readFileSync(path));
  const header = new Uint32Array(buffer, 0, 37);
  return { height: header[3], width: header[4], format: header[32], texels: [...new Texels(buffer, 148)] };
}

const smile = { POSITION: [0.02, 0, 0, 0.01, 0, 0, 0.005, 0, 0, 0, 0, 0] };
const frown = { POSITION: [0, 0.01, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] };
const model = file(
  'face.gltf',
  gltfFile({
    nodes: [{ mesh: 0 }, { mesh: 1 }],
    meshes: [
      { name: 'head', targetNames: ['smile', 'frown'], primitives: [{ ...square(), targets: [smile, frown] }] },
      { name: 'teeth', targetNames: ['smile'], primitives: [{ ...square(), targets: [smile] }] },
    ],
  }),
);
const report = async (...options) => JSON.parse(await run('blendshapes', model, '--json', ...options));

test('the report counts what the GPU holds, and the error of rounding', async () => {
  const { maxErrorMm, ...counts } = await report();
  // Three runs of sixteen 8-byte texels; a 2-byte index for each of two runs and eight vertices.
  expect(counts).toMatchObject({ targets: 2, vertices: 8, movedVertices: 6, columns: 4, gpuBytes: 3 * 128 + 20 });
  expect(maxErrorMm).toBeCloseTo(20 / 4095 / 2, 5);
  expect(await run('blendshapes', model)).toMatch(/Moved vertices +6 of 8/);
});

test.each([
  ['1\n4-5\n', 3],
  ['\uFEFF# keep these still\r\n\r\nteeth  # all of them\r\n', 3],
  ['teeth: 0-1', 4],
  ['smile', 1],
])('the exclusion list %j leaves %i moving vertices', async (list, moved) => {
  expect((await report('--exclude', file('still.txt', list))).movedVertices).toBe(moved);
});

test.each(['tongue', '8', '3-1', 'teeth:4', '1.5'])('the exclusion %j is refused with its line', async (entry) => {
  await expect(report('--exclude', file('still.txt', `0\n${entry}`))).rejects.toThrow(/still\.txt:2: /);
});

test('--dds writes 128-bit texels that its tables lead to', async () => {
  await report('--dds', at('atlas.dds'));
  const { format, texels } = openDds(at('atlas.dds'), Uint32Array);
  const { runs, columns, runLength, targets } = JSON.parse(readFileSync(at('atlas.dds.json'), 'utf8'));
  const x = texels[(runs[0] * runLength + columns[2]) * 4] & 0x1fff;
  expect(format).toBe(3);
  expect((x / 4095) * targets[0].positionRange).toBeCloseTo(0.005, 5);
});

test('each list of numbers becomes a float texture beside it', async () => {
  const long = Array.from({ length: 2049 * 4 }, (_, i) => i);
  await run('dds', file('a.txt', '\uFEFF1\r\n-.5\r\n\r\n +2E3 \r\n4.\r\n'), file('b.v2.txt', long.join('\n')));
  expect(openDds(at('a.dds'), Float32Array)).toEqual({ width: 1, height: 1, format: 2, texels: [1, -0.5, 2000, 4] });
  const { width, height, texels } = openDds(at('b.v2.dds'), Float32Array);
  expect([width, height, texels.slice(0, long.length)]).toEqual([2048, 2, long]);
});

test.each(['1,5', '0x10', 'NaN', '1e39', '1 2'])(
  '%j is named by file and line, and nothing is written',
  async (line) => {
    const files = [file('good.txt', '1\n2\n3\n4'), file('bad.txt', `1\n\n${line}\n3\n4`)];
    await expect(run('dds', ...files)).rejects.toThrow(`bad.txt:3: "${line}"`);
    expect(existsSync(at('good.dds'))).toBe(false);
  },
);

test('a broken texel, an empty file and clashing names are refused', async () => {
  await expect(run('dds', file('c.txt', '1\n2\n3'))).rejects.toThrow(/multiple of four/);
  await expect(run('dds', file('c.txt', '\n'))).rejects.toThrow(/no numbers/);
  await expect(run('dds', file('c.txt', '1\n2\n3\n4'), file('c.csv', '1\n2\n3\n4'))).rejects.toThrow(/c\.dds too/);
});

test('the command line prints a fault as one line and fails', () => {
  const words = ['--import', 'tsx', 'src/cli/main.ts', 'dds', at('lost.txt')];
  const { status, stderr } = spawnSync(process.execPath, words, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, `${at('lost.txt')}: No such file\n`]);
});
