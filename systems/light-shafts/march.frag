// Writes how much lit air lies before each pixel, and how much air in all.
#include <scene>
#include <shadow>
#include "./air.glsl"

// How much of the air's light is that of a wood, which comes in separate beams.
uniform float u_beamShare;
in vec2 v_uv;
out vec4 o_air;

const int STEPS = 12;

float sunInAir(vec3 position) {
  vec3 at = inCascade(0, 0., position, vec3(0.));
  if (cascadeShare(at) > 0.) return shadowTap(0., at, vec2(0.));
  vec2 middle = keptShadow(0, position, vec3(0.));
  return middle.x + 1. - middle.y;
}

// Gaps between leaves are finer than the shadow maps, so a pattern that is drawn out along the sunlight stands in for them.
float beamAt(vec3 position) {
  vec3 side = normalize(vec3(u_sunDirection.z, 0., 1e-4 - u_sunDirection.x));
  vec2 across = vec2(dot(position, side), dot(position, cross(u_sunDirection, side)));
  // They are few and dense, since many thin ones would add up to a veil.
  return 4.5 * smoothstep(.74, .8, noiseAt(across / 26.).a);
}

void main() {
  vec3 ray = viewRay(v_uv);
  float air = airWithin(sceneDepth(v_uv) * length(ray)), lit = 0.;
  ray = normalize(ray);
  // Bayer's 4 × 4 matrix, which blur.frag evens out.
  ivec2 pixel = ivec2(gl_FragCoord.xy), crossed = ivec2(pixel.x ^ pixel.y, pixel.y);
  float offset = (float((crossed.x & 1) * 8 + (crossed.y & 1) * 4 + (crossed.x & 2) + (crossed.y >> 1 & 1)) + .5) / 16.;
  // The land's shadow is broad, so one look at it does for the ray. The blur averages sixteen.
  vec3 midway = u_eye - ray * u_shaftReach * log(1. - air * offset);
  float land = landShadow(midway);
  for (int i = 0; i < STEPS; i++) {
    // Each step stands for as much air as any other.
    vec3 position = u_eye - ray * u_shaftReach * log(1. - air * (float(i) + offset) / float(STEPS));
    float density = .4 + .6 * exp(-max(position.y - u_mistFloor, 0.) / 30.);
    if (u_beamShare > 0.) density = mix(density, beamAt(position), u_beamShare);
    if (density <= 0.) continue;
    // A gap that the shadow maps miss still lets some of its beam through.
    lit += min(isNearCaves(position) ? landShadow(position) : land, max(sunInAir(position), u_beamShare * .5)) * density;
  }
  o_air = vec4(lit / float(STEPS) * air, air, 0., 0.);
}
