import { expect, test } from 'vitest';
import { bloom } from '../../systems/bloom/index.ts';
import { drawnApp, fullscreen } from '../support/browser.ts';

test('bloom spreads white, and leaves grey alone', async () => {
  const spot = (level) => fullscreen(`void main() { o_color = vec4(distance(v_uv, vec2(.5)) < .1 ? ${level} : 0.); }`);
  const beside = async (level) =>
    (await drawnApp({ plugins: [spot(level), bloom], width: 100, height: 100 })).snap().at(61, 50)[0];
  expect(await beside('1.')).toBeGreaterThan(5);
  expect(await beside('.6')).toBe(0);
});
