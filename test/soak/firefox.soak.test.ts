import { mkdir, writeFile } from 'node:fs/promises';
import { encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { openInFirefox, relay } from '../support/firefox.ts';
import { drawnPixels, launchBrowser, openPage, skipDraws } from '../support/page.ts';

const [WIDTH, HEIGHT] = [640, 360];
/** Both browsers' pictures are left here, to be looked at. */
const PICTURES = 'node_modules/.cache/highmeadow';

/** Runs in the page: posts what `look` returns once the game is ready, with whatever went wrong. */
function watch(look, width, height) {
  const problems = [];
  addEventListener('error', ({ message }) => problems.push(message));
  addEventListener('unhandledrejection', ({ reason }) => problems.push(`${reason}`));
  console.error = console.warn = (message) => problems.push(`${message}`);
  document.write(`<style>#game { width: ${width}px !important; height: ${height}px !important }</style>`);
  // Time stands still, so that both browsers draw the same moment.
  window.requestAnimationFrame = (callback) => setTimeout(callback, 200, 0);
  addEventListener('load', async () => {
    const seen = await window.ready?.then(look).catch((error) => void problems.push(`${error}`));
    const glError = document.querySelector('#game').getContext('webgl2')?.getError();
    window.app?.dispose();
    fetch('report', { method: 'POST', body: JSON.stringify({ seen, problems, glError }) });
  });
}

async function visit(openIn, query, look) {
  const { url, report } = await relay(`(${skipDraws})(); (${watch})(${look}, ${WIDTH}, ${HEIGHT});`);
  const { seen, ...faults } = await Promise.race([report, openIn(url + query).then(() => report)]);
  expect(faults).toEqual({ problems: [], glError: 0 });
  return seen;
}

async function openInChromium(url) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  await openPage(browser, url);
}

async function savePicture(name, pixels) {
  const rows = Array.from({ length: HEIGHT }, (_, y) => pixels.slice(y * WIDTH * 4, (y + 1) * WIDTH * 4));
  const data = Uint8Array.from(rows.reverse().flat());
  await mkdir(PICTURES, { recursive: true });
  await writeFile(`${PICTURES}/${name}.png`, encode({ width: WIDTH, height: HEIGHT, data }));
}

/** The mean colour of each 8 × 8 block: rasterisers differ in where they sample and how they filter. */
function blocksOf(pixels) {
  const means = new Float32Array((WIDTH / 8) * (HEIGHT / 8) * 3);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const block = (Math.floor(at / WIDTH) >> 3) * (WIDTH / 8) + ((at % WIDTH) >> 3);
    for (let c = 0; c < 3; c++) means[block * 3 + c] += pixels[at * 4 + c] / 64;
  }
  return means;
}

/** How many pixels are far darker than all those round the same place in `reference`. Blocks would hide them. */
function countSpecks(pixels, reference) {
  const around = [-WIDTH, 0, WIDTH].flatMap((row) => [row - 1, row, row + 1]);
  const isSpeck = (green, at) => at % 4 === 1 && around.every((offset) => green < reference[at + offset * 4] - 30);
  return pixels.filter(isSpeck).length;
}

test.each(['village', 'festival'])("Firefox draws the valley's %s view as Chromium does", async (view) => {
  const query = `?view=${view}&quality=high`;
  const firefox = await visit(openInFirefox, query, drawnPixels);
  await savePicture(`${view}-firefox`, firefox);
  const chromium = await visit(openInChromium, query, drawnPixels);
  await savePicture(`${view}-chromium`, chromium);

  const [ours, theirs] = [blocksOf(firefox), blocksOf(chromium)];
  const errors = ours.map((mean, i) => Math.abs(mean - theirs[i])).sort();
  const [mean, nearlyWorst] = [
    errors.reduce((a, b) => a + b) / errors.length,
    errors[Math.floor(errors.length * 0.995)],
  ];
  console.log(
    `${view}: blocks differ by ${mean.toFixed(2)} of 255 on average, and 99.5% by under ${nearlyWorst.toFixed(1)}`,
  );
  expect(new Set(firefox).size).toBeGreaterThan(200);
  expect(mean).toBeLessThan(2);
  expect(nearlyWorst).toBeLessThan(12);
  expect(countSpecks(firefox, chromium)).toBeLessThan(50);
});

test('in Firefox, a player leaves the title and runs to Pip', async () => {
  const play = () => {
    const run = (seconds) => Array.from({ length: seconds * 10 }, () => window.app.step(0.1));
    const key = (type, code) => document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
    const text = (selector) => document.querySelector(selector).textContent;
    const title = text('.title h1');
    [...document.querySelectorAll('button')].find((button) => button.textContent === 'Begin').click();
    run(2);
    const far = text('.compass-label');
    key('keydown', 'KeyW');
    run(2);
    return { title, metres: [far, text('.compass-label')].map((label) => Number(label.match(/\d+/))) };
  };
  const { title, metres } = await visit(openInFirefox, '?quality=low', play);
  expect(title).toBe('Highmeadow');
  expect(metres[1]).toBeLessThan(metres[0] - 4);
});
