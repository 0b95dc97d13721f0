// How all water is shaded. The reflection is looked up in the picture so far: a short march over the heightmap
// finds how far off the mirrored shore is, and whatever stands there on screen is taken, trees and roofs included.
#include <shade>
#include "./murk.glsl"
#include "./ripples.glsl"
#include "./shore.glsl"

uniform sampler2D u_sceneColor;
uniform vec3 u_shallowColor, u_deepColor;
uniform bool u_isInCave;

// `shore` is the distance to it, or 0 if that is not known yet.
vec3 reflection(vec3 position, vec3 ray, float shore) {
  // A cave has no sky, and its walls are never far.
  if (shore <= 0.) shore = u_isInCave ? 5. : distanceToShore(position, ray);
  vec4 clip = u_viewProjection * vec4(position + ray * shore, 1.);
  vec2 ndc = clip.xy / clip.w;
  float onScreen = clip.w > 0. ? saturate((1. - ndc.y) * 4.) : 0.;
  vec3 seen = textureLod(u_sceneColor, ndc * .5 + .5, 0.).rgb;
  return onScreen == 1. ? seen : mix(u_isInCave ? vec3(0.) : encodeScene(skyColor(ray)), seen, onScreen);
}

// Lines that lap at the shore.
float shoreFoam(vec3 position, float depth, float distance) {
  if (depth >= .24) return 0.;
  float lapping = sin(depth * 26. - u_time * 1.1 + noiseAt(position.xz / 23.).r * 22.);
  return smoothstep(.55, .95, lapping) * fadeOut(.04, .24, depth) * saturate(1.2 - distance / 70.);
}

struct Water {
  vec3 position;
  vec3 up, normal;       // Without its ripples, and with them.
  float depth, clarity;  // At a clarity of 1, more of its bed shows.
  float foam, foamCover; // The second is the opacity of whole foam.
  // A river works these out at its vertices. `sun` is what the land and the clouds let through.
  vec4 haze;
  float sun, shore;
};

Water stillWater(vec3 position, float depth) {
  float away = rayTo(position).w, foam = u_isInCave ? 0. : shoreFoam(position, depth, away);
  vec2 sun = broadShadows(position);
  return Water(position, vec3(0., 1., 0.), stillNormal(position, away), depth, 0., foam, .55, hazeAt(position), sun.x * sun.y, 0.);
}

// Premultiplied.
vec4 shadeWater(Water water) {
  vec3 position = water.position, up = water.up, normal = water.normal, ray = rayTo(position).xyz;
  float distance = rayTo(position).w, depth = water.depth, foam = water.foam;
  vec3 mirrored = reflect(ray, normal);
  mirrored.y = abs(mirrored.y);

  Surface surface = surfaceAt(position, up);
  // A fall can face a low sun squarely, so its foam is darker and cooler, or it would burn out.
  surface.albedo = mix(mix(u_deepColor, u_shallowColor, exp(-depth * .55)), mix(vec3(.52, .66, .86), vec3(.82, .87, .9), up.y), foam);
  surface.specular = 0.;
  surface.sunVisibility = water.sun;
  // Light comes through falling water.
  surface.translucency = foam * (1. - up.y);
  float murk = max(1. - exp(-depth * (1. - .72 * water.clarity) * murkRate(dot(ray, up))), foam * water.foamCover);
  float fresnel = (.06 + .76 * pow(1. - saturate(-dot(ray, normal)), 4.)) * (1. - foam);

  // Wavelets too small to bend the reflection still catch the sun, and scatter it into a path of sparks.
  float glint = smoothstep(.9, .995, dot(mirrored, u_sunDirection));
  if (glint > 0.) {
    // Larger far off, so that they stay about a pixel across.
    vec2 at = position.xz * exp2(-floor(log2(distance * .15 + 1.)));
    float wavelets = noiseAt(at + u_time * .11).a * noiseAt(at.yx * .63 - u_time * .07).a;
    glint = smoothstep(0., .05, wavelets - .62 + glint * glint * .24) + pow(glint, 12.) * .1;
  }
  vec3 sparkle = glint > 0. ? encodeScene(u_sunColor * sunlightAt(position, surface.normal, water.sun)) * glint * .8 : vec3(0.);
  // These shares were chosen between display colours. In linear light, a bright reflection needs less for the same look.
  if (u_linear > 0.) fresnel = pow(fresnel, 1.45), murk = 1. - pow(1. - murk, 1.2), sparkle *= glint * .6;
  Surface wavelet = surfaceAt(position, normal);
  wavelet.roughness = .25;
  vec3 lamps = liveLightOn(wavelet, -ray).specular;
  if (lamps != vec3(0.)) sparkle += encodeScene(lamps) * (1. - foam);
  vec3 body = u_debugView >= DEBUG_ALBEDO ? debugColor(surface) : presentThrough(water.haze, surface.albedo * lightOn(surface).diffuse);
  vec4 color = mix(vec4(body, 1.) * murk, vec4(reflection(position, mirrored, water.shore), 1.), fresnel) + vec4(sparkle, 0.);
  return color * smoothstep(0., .06, depth);
}
