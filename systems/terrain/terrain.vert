// One patch an instance; systems/terrain/patches.ts chooses them and explains the morph.
#include <ground>
#include "./broad.glsl"

layout(location = 0) in vec4 a_patch; // First column, first row, cells a step, range.
out vec3 v_position;

vec3 samplePosition(ivec2 corner) {
  vec2 at = min(a_patch.xy + vec2(corner) * a_patch.z, u_heightCells);
  return vec3((at / u_heightCells - .5) * u_terrainSize, heightSample(ivec2(at))).xzy;
}

void main() {
  ivec2 corner = ivec2(gl_VertexID % (PATCH_CELLS + 1), gl_VertexID / (PATCH_CELLS + 1));
  vec3 fine = samplePosition(corner), coarse = samplePosition(corner & ~1);
  float morph = (distance(fine.xz, u_detailEye.xz) / a_patch.w - MORPH_START) / (.99 - MORPH_START);
  // Exact at both ends, so that neighbours share their edges bit for bit.
  v_position = morph >= 1. ? coarse : fine + (coarse - fine) * max(morph, 0.);
  gl_Position = u_viewProjection * vec4(v_position, 1.);
  passBroad(v_position);
}
