/** The clock that times every engine, on small pages whose cost is known. No peer engine is needed. */
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pagesOf } from '../../bench/clock/cases.js';
import { formatPeers } from '../../src/cli/bench/peers.ts';
import { launchBrowser } from '../support/page.ts';

/** Nothing listens here: every request is answered by the test. */
const SITE = 'http://127.0.0.1:8000/';
const SIZE = { width: 96, height: 54 };

/** A page that draws a bright corner. Each frame moves the test's own clock on by `ms`, and each wait for the GPU by `wait`. */
async function smallPage() {
  const options = new URLSearchParams(location.search);
  const number = (name, otherwise = 0) => Number(options.get(name) ?? otherwise);
  const canvas = Object.assign(document.querySelector('canvas'), {
    width: number('width', innerWidth),
    height: innerHeight,
  });
  const gl = canvas.getContext('webgl2');
  const program = gl.createProgram();
  const vertex = `void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * ${number('side', 1)}., 0, 1); }`;
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, 'out lowp vec4 color; void main() { color = vec4(1); }'],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.readPixels = () => {
    parent.clock += number('wait');
  };
  const multi = gl.getExtension('WEBGL_multi_draw');
  parent.stamps = [];
  requestAnimationFrame(function frame(now) {
    const count = parent.stamps.push(now);
    // The first frames are slow, as while shaders compile.
    parent.clock += number('ms', 1) * (count < 10 ? 3 : 1);
    if (count === number('throws', -1)) console.error('It broke');
    if (count !== number('stops', -1)) requestAnimationFrame(frame);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 5);
    multi.multiDrawArraysInstancedWEBGL(gl.TRIANGLES, [0, 0], 0, [9, 3, 6], 1, [2, 1], 0, 2);
  });
  if (options.has('fails')) throw new Error('No such model');
}

const browser = await launchBrowser();
const page = await browser.newPage();
beforeAll(async () => {
  await page.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === '/missing.html') return route.fulfill({ status: 404 });
    if (path === '/small.js')
      return route.fulfill({ contentType: 'text/javascript', body: `window.ready = (${smallPage})()` });
    if (path === '/')
      return route.fulfill({
        contentType: 'text/html',
        body: '<canvas></canvas><script type="module" src="/small.js"></script>',
      });
    const contentType = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    return route.fulfill({ contentType, body: readFileSync(path.replace('/peers', 'bench/clock')) });
  });
  await page.goto(`${SITE}peers/index.html`);
  await page.evaluate('window.clock = 0; performance.now = () => window.clock');
});
afterAll(() => browser.close());

/** Rows for Highmeadow's address and then for each of `more`, all of which show the small page. */
function compare(query, ...more) {
  const settings = { ...SIZE, query, bursts: 3, only: 'nobody', more: more.map((address) => [address, address]) };
  return page.evaluate((settings) => window.compare('empty', settings), settings);
}

test("a frame's time holds its share of the wait for the GPU, and none of the warm-up", async () => {
  const [row] = await compare('ms=2&wait=16');
  expect(row).toMatchObject({ engine: 'Highmeadow', frameMs: 3, cpuMs: 2, noise: 0, frames: 48, size: '96x54' });
  expect(row.page).toBe(pagesOf('empty', 'ms=2&wait=16')[0][1]);
  // Five strips of two; then two copies of one triangle, and one copy of two.
  expect(row).toMatchObject({ draws: 2, triangles: 14 });
  const stamps = await page.evaluate('stamps');
  for (let i = 1; i < stamps.length; i++) expect(stamps[i] - stamps[i - 1]).toBeCloseTo(1000 / 60, 6);
});

test('a slow page gets shorter bursts, and another picture is told apart', async () => {
  const [, slow, other] = await compare('', '/?ms=50', '/?side=-1');
  expect(slow).toMatchObject({ frameMs: 50, likeness: 1 });
  expect(slow.frames).toBeLessThanOrEqual(15);
  expect(other.likeness).toBeLessThan(0.2);
});

test('a page that goes wrong gets no time, and the table says why', async () => {
  const rows = await compare('ms=2', '/?ms=5', '/missing.html', '/?fails', '/?throws=20', '/?stops=20', '/?width=48');
  expect(rows.slice(2).map(({ error, frameMs }) => frameMs ?? error)).toEqual([
    'HTTP 404',
    'No such model',
    'It broke',
    'It stopped drawing',
    'It drew at 48x54',
  ]);
  const table = formatPeers(rows);
  expect(table).toMatch(/ms=5 +5\.00 .* 2\.50× /);
  expect(table).toContain('Failed: empty, /?fails: No such model');
});
