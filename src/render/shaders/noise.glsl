uniform sampler2D u_noise;

// Four unrelated noises from 0 to 1 that repeat each unit: two cloudy ones with 4 blobs a side, two smooth with 8.
vec4 noiseAt(vec2 uv) { return textureLod(u_noise, uv, 0.); }

// The twin of hashInt in src/core/random.ts.
uint hashInt(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

uint hashCell(ivec2 cell) { return hashInt(uint(cell.x) * 0x9e3779b9u ^ uint(cell.y) * 0x85ebca6bu); }

// Four numbers from 0 to 1, a byte of the hash each.
vec4 unpackHash(uint hash) { return (vec4((uvec4(hash) >> uvec4(0, 8, 16, 24)) & 255u) + .5) / 256.; }
