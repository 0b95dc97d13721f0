// Rivers and ponds. A river's patterns lie in metres across it and seconds along it, so they move with the water and
// stretch where it speeds up. With no speed this is the lake's own shading, so the two meet without a seam.
#include "../water/water.glsl"

uniform bool u_isSpill;
uniform vec2 u_scenePixel;
in vec4 v_place, v_stream, v_flow;
centroid in vec4 v_haze;
centroid in float v_sun, v_shore;
out vec4 o_color;

// Noise that repeats every `size.x` metres across and `size.y` seconds along, and moves at `pace` times the current.
vec4 carried(vec2 at, vec2 size, float pace) { return noiseAt(at / size - scrollOf(vec2(0., pace / size.y))); }

// `bent` is how many pixels its bed seems to be moved by.
Water runningWater(vec3 position, float depth, out vec2 bent, out float caustics) {
  float distance = rayTo(position).w, slope = v_flow.z;
  vec2 run = normalize(v_flow.xy);
  vec3 up = normalize(vec3(run.x * slope, 1., run.y * slope));
  vec3 side = vec3(-run.y, 0., run.x), ahead = cross(up, side);
  float fall = smoothstep(.45, 1.1, slope), white = v_stream.w, near = fadeOut(25., 110., distance);
  // Stones stay where they are, and the water bends round them.
  vec4 stones = noiseAt(position.xz / 17.);
  vec2 at = v_stream.xy + (stones.ba - .5) * vec2(.9, .45) * (1. - fall);
  vec4 broad = carried(at, vec2(13., 11.), .8), middle = carried(at + broad.ab * .3, vec2(4.3, 3.7), 1.);
  vec4 fine = mix(vec4(.5), carried(at + middle.ba * .12, vec2(1.7, 1.3), 1.15), near);

  vec2 tilt = (broad.ba - .5) * .8 + (middle.ba - .5) + (fine.ba - .5) * .8;
  // Running water is clear, so its ripples bend the picture of its bed, and gather the sun on it.
  float clarity = (1. - fall) * fadeOut(20., 70., distance);
  bent = tilt * (min(depth, 1.) * clarity * u_pixelsPerMetre * .16 / (distance + 2.));
  tilt *= (.22 + .45 * white) / (1. + distance * .03);
  vec3 normal = normalize(up + side * tilt.x + ahead * tilt.y);

  // Foam is wherever the pattern is over a threshold, which falls as the water gets rougher.
  float rough = min(white * (.45 + 1.1 * smoothstep(.3, .7, stones.g)), 1.), bank = fadeOut(.04, .34, depth);
  // Ridges of the noise make a net of bubbles.
  float lace = fadeOut(0., .13, min(abs(fine.r - .5), abs(middle.g - .5) * 1.6));
  caustics = fadeOut(0., .09, abs(fine.b - middle.a)) * smoothstep(0., .3, depth) * exp(-depth * .5) * v_sun;
  // Its threads would sparkle once they are thinner than a pixel.
  caustics *= clarity * fadeOut(.01, .025, distance / u_pixelsPerMetre);
  float pattern = middle.r * .45 + fine.g * .3 + broad.g * .25 + (lace - .5) * .1;
  if (distance < 30.) pattern += (carried(v_stream.xy, vec2(.83, .31), 1.).g - .5) * .3 * fadeOut(12., 30., distance);
  float threshold = .66 - .25 * rough - .16 * smoothstep(.65, 1., white);
  float foam = smoothstep(threshold, threshold + .16, pattern) * smoothstep(0., .15, rough);
  // Calm water has only threads of it, drawn out along the current, and a broken line at each bank.
  float threads = fadeOut(0., .035, abs(carried(at + middle.ab * .22, vec2(9., 31.), .9).a - .5));
  foam = max(foam, (threads * .13 * smoothstep(.45, .65, middle.r) + lace * bank * .4 * smoothstep(.35, .6, broad.r)) * near);
  if (fall > 0.) {
    // Ropes of water, with lumps that race down them.
    vec2 down = v_stream.xy + vec2(broad.b - .5, 0.);
    float ropes = carried(down, vec2(6.1, 9.), .6).r * .4 + carried(down, vec2(2.3, 1.7), 1.).g * .35;
    ropes += carried(down, vec2(1.1, .61), 1.3).r * .25;
    // Strands too broad to blur away keep a far fall from being a white sheet.
    ropes += (carried(down, vec2(29., 37.), .5).g - .5) * .55;
    foam = mix(foam, .14 + .8 * smoothstep(.36, .66, ropes), fall);
    depth = mix(depth, min(depth, .9) * fadeOut(.7, 1.05, abs(v_stream.z) + (.5 - ropes) * 1.6), fall);
  }
  foam *= smoothstep(0., .05 + .2 * fall, depth);
  return Water(position, up, normal, depth, clarity, foam, 1., v_haze, v_sun, 1. / v_shore);
}

void main() {
  vec3 position = v_place.xyz;
  float depth = (position.y - groundHeight(position.xz)) * inversesqrt(1. + v_flow.z * v_flow.z);
  if (u_isInCave ? depth > 0. : !u_isSpill && (depth <= 0. || isHole(position.xz))) discard;
  if (u_isInCave || u_isSpill) depth = 1.;
  vec2 bent = vec2(0.);
  float caustics = 0.;
#ifdef RUNNING
  Water water = runningWater(position, depth, bent, caustics);
#else
  Water water = stillWater(position, depth);
#endif
  vec4 color = shadeWater(water);

  // It paints what is under it for itself, so that where waters overlap, the later hides the earlier and none doubles.
  vec3 bed = textureLod(u_sceneColor, (gl_FragCoord.xy + bent) * u_scenePixel, 0.).rgb;
  vec3 absorbed = 1.3 - u_shallowColor / (max(u_shallowColor.r, max(u_shallowColor.g, u_shallowColor.b)) + 1e-4);
  bed *= exp(-absorbed * (water.depth * water.clarity)) * (1. + caustics * min(u_sunColor.g, 1.) * 1.1);
  // The terrain darkens itself only where the lake wets it.
  bed *= 1. - .4 * smoothstep(0., .35, position.y - water.depth - u_waterLevel);
  o_color = vec4(color.rgb + bed * (1. - color.a), 1.) * (v_place.w * smoothstep(0., .03, water.depth));
}
