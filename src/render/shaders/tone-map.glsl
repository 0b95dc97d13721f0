// The way from light to the screen, and back.
#include <frame>

const float TONE_KNEE = .5, TONE_SHOULDER = 1.8, TONE_HUE_KEPT = .45;
// Keeps sums finite, and one bright sample from swamping an edge pixel's others. The screen's white is at 5.5.
const float BRIGHTEST_LIGHT = 32.;

// Linear below the knee, so that albedos stay true, and a long shoulder above it.
vec4 rollOff(vec4 light) {
  vec4 over = max(light - TONE_KNEE, 0.);
  return light - over + over / (1. + over * TONE_SHOULDER);
}

// Rolling off each channel pales highlights but turns orange to lemon; rolling off by the brightest keeps the hue.
vec3 toneMap(vec3 color) {
  float brightest = max(color.r, max(color.g, color.b)) + 1e-6;
  if (brightest <= TONE_KNEE) return color;
  vec4 rolled = rollOff(vec4(color, brightest));
  return clamp(mix(rolled.rgb, color * (rolled.a / brightest), TONE_HUE_KEPT), 0., 1.);
}

// The brightest channel follows the curve alone. Past the knee, each of the others is the root of a quadratic.
vec3 undoToneMap(vec3 shown) {
  float top = max(shown.r, max(shown.g, shown.b)) + 1e-6, over = max(top - TONE_KNEE, 0.);
  float kept = TONE_HUE_KEPT * top / (min(top, TONE_KNEE) + over / (1. - over * TONE_SHOULDER));
  float slope = 1. - TONE_HUE_KEPT + kept, a = TONE_SHOULDER * kept;
  vec3 past = max(shown - slope * TONE_KNEE, 0.), b = slope - TONE_SHOULDER * past;
  return min(shown / slope, TONE_KNEE) + 2. * past / (b + sqrt(b * b + 4. * a * past));
}

// A pure power, as displays decode it. Unlike sRGB's curve, it lets a second pass multiply display colours exactly.
vec3 encodeDisplay(vec3 color) { return pow(color, vec3(1. / 2.2)); }

// The exposed light that comes out as a colour on screen.
vec3 lightShownAs(vec3 display) { return undoToneMap(pow(clamp(display, 0., 1.), vec3(2.2))); }

// What a painter writes for light that reaches the eye.
vec3 encodeScene(vec3 light) {
  // A clamp from 0 to 1 is free.
  light = clamp(light * (u_exposure / BRIGHTEST_LIGHT), 0., 1.) * BRIGHTEST_LIGHT;
  if (u_linear > 0.) return light;
  return encodeDisplay(toneMap(light));
}

// What a painter writes to have this very colour on screen, whatever the exposure.
vec3 fromDisplay(vec3 display) { return u_linear > 0. ? lightShownAs(display) : display; }

#ifdef FRAGMENT
// For smooth gradients, which would band: the scene's floats have six bits of red and green, and five of blue.
vec3 dithered(vec3 light) {
  float noise = fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5;
  return light * (1. + noise * (u_linear > 0. ? vec3(1., 1., 2.) / 72. : vec3(1. / 90.)));
}
#endif
