// Long arrays in textures, and the layout of a character's record. records.ts writes it.
precision highp usampler2DArray;

ivec2 wrapped(int index) { return ivec2(uint(index) % uint(DATA_WIDTH), uint(index) / uint(DATA_WIDTH)); }
vec4 fetch(sampler2D data, int index) { return texelFetch(data, wrapped(index), 0); }
uvec4 fetch(usampler2D data, int index) { return texelFetch(data, wrapped(index), 0); }

uniform sampler2D u_records;
uniform sampler2D u_lists;
uniform int u_boneCount;

const int RECORD_TEXELS = 5;
const int MATRIX = 0; // Three rows.
const int LOOK = 3;   // Tint, then where its light probe is in u_lists, or -1.
const int LISTS = 4;  // Where its samples start and how many there are, then the same for its shapes.

vec4 recordOf(int character, int field) { return fetch(u_records, character * RECORD_TEXELS + field); }
