// Impostors from the records that records.ts packs. An instance is a run of them: a page, or one near copy.
#include <hash>
#include "../../impostors/impostor.glsl"

// The first record; how far its cell has grown in, or minus that to read the page backward; how much the cell may be
// thinned, and from how many metres.
layout(location = 0) in vec4 a_run;

uniform usampler2D u_records;
// By species: its impostor or -1, the metres at which scale 1 ends and at which all do, and its diameter, which is
// negative if it casts no shadow.
uniform sampler2D u_species;
// This draw takes the copies that are between so many pixels across, where a metre at a metre is u_sharpness.
uniform vec2 u_tier;
uniform float u_sharpness;

void main() {
  int copy = gl_VertexID / CORNERS, index = int(a_run.x) + (a_run.y < 0. ? PAGE - 1 - copy : copy);
  uvec4 record = texelFetch(u_records, ivec2(index % DATA_WIDTH, index / DATA_WIDTH), 0);
  vec4 species = texelFetch(u_species, ivec2(record.z & 255u, 0), 0);
  ivec3 place = ivec3(record.xyz) >> ivec3(8, 12, 8);
  vec3 origin = vec3(place) / vec3(128., 32., 128.);
  vec4 hash = unpackHash(hashInt(hashInt(uint(place.x)) + uint(place.z)));
  float scale = exp2(float(record.y & 4095u) / 256. - 8.), away = distance(origin, u_detailEye);

  // The twin of keptShare in thinning.ts. Those that are kept spread, to cover as much ground as all did.
  float kept = mix(1., clamp(pow(a_run.w / (away + 1.), THINNING), LEAST_KEPT, 1.), a_run.z);
  float growth = abs(a_run.y) * saturate((1. + THINNING_BAND - float(record.x & 255u) / 256. / kept) / THINNING_BAND);
  growth *= fadeOut(.85, 1., away / (min(species.y * scale, species.z) * mix(LEAST_JITTER, 1., hash.z)));
#ifdef DEPTH
  growth *= step(0., species.w);
#endif
  float across = abs(species.w) * scale * u_sharpness / away;
  if (record.y == 0u || species.x < 0. || growth < .02 || across < u_tier.x || across >= u_tier.y) {
    gl_Position = vec4(2., 2., 2., 1.);
    return;
  }

  vec4 rotation = normalize(vec4(ivec4(uvec4(record.w) << uvec4(24, 16, 8, 0)) >> 24));
  vec2 scales = scale * growth * pow(vec2(kept), vec2(-.5, -.08));
  placeImpostor(Copy(int(species.x), origin, rotation, scales, hash.xy * 2. - 1.), gl_VertexID % CORNERS);
}
