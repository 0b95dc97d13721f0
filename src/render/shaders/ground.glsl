// The terrain's data, from src/render/ground-textures.ts.
#include <frame>

uniform sampler2D u_heights, u_groundNormals;
uniform vec2 u_heightCells;
uniform vec4 u_normalRect; // uv = xz * zw + xy.

float heightSample(ivec2 at) { return texelFetch(u_heights, at, 0).r; }

// The twin of heightAt in src/ground/heightfield.ts.
float groundHeight(vec2 xz) {
  vec2 grid = clamp(terrainUv(xz), 0., 1.) * u_heightCells;
  ivec2 cell = ivec2(min(grid, u_heightCells - 1.));
  vec2 within = grid - vec2(cell);
  float first = heightSample(cell), middle = heightSample(cell + (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1)));
  return first + (middle - first) * max(within.x, within.y) + (heightSample(cell + 1) - middle) * min(within.x, within.y);
}

vec2 normalUv(vec2 xz) { return xz * u_normalRect.zw + u_normalRect.xy; }

vec3 unpackNormal(vec4 texel) { return normalize(texel.xyz - .5); }

#ifdef HOLES
uniform sampler2D u_holes;

// The twin of isHoleCell in src/ground/holes.ts.
bool isHole(vec2 xz) {
  return textureLod(u_holes, (floor(terrainUv(xz) * u_heightCells) + .501) / u_heightCells, 0.).r > .5;
}
#else
bool isHole(vec2 xz) { return false; }
#endif
