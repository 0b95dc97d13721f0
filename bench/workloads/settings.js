/** The game's camera in its scenes, and light near to theirs. */
import { FOV, SKY } from '../../src/devtools/workloads/setting.ts';

export { FOV, SKY };
export const [NEAR, FAR] = [0.15, 6000];
export const BLACK = [0, 0, 0];

/** Pixels that a metre covers, a metre from the eye. */
export const PIXELS_PER_METRE = innerHeight / (2 * Math.tan((FOV * Math.PI) / 360));

/** Lambert shading, with 2 for a gamma: the least that gives a like picture. */
export const LIGHT = `
const vec3 SUN = vec3(1., 2., 2.) / 3.;
vec3 sunlight(vec3 n) { return vec3(1.25, 1.05, .8) * max(dot(n, SUN), 0.); }
const vec3 SKYLIGHT = vec3(.25, .3, .4);
`;

/** Lines that declare a geometry's attributes in GLSL. */
export function declare(attributes) {
  return Object.entries(attributes)
    .map(([name, [, size]]) => `attribute vec${size} ${name};\n`)
    .join('');
}
