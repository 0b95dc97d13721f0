// A BLENDS impostor mixes the frames round its direction, on an outline of eight corners. Any other shows the nearest
// frame on four. A VERTEX_LIT one is lit at those corners. DEPTH is for shadow maps.
// A float here costs as much as eight multiplications a fragment, so whatever can be is worked out there instead.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// A row for each model, as atlas.ts lays it out.
uniform sampler2D u_impostors;

vec4 impostorTexel(int impostor, int texel) { return texelFetch(u_impostors, ivec2(texel, impostor), 0); }

// The atlas's layer and mip level, and what keeps that level's coverage.
VARYING vec3 v_atlas;
#ifdef BLENDS
// The place in each of three frames, from 0 to 1.
VARYING vec4 v_outer;
VARYING vec2 v_between;
// The first frame's corner in the atlas, and a frame's side: negative if the second frame is above the first, not beside it.
VARYING vec3 v_corner;
// The weights of the first and the last.
VARYING vec2 v_weights;
#else
VARYING vec2 v_uv;
#endif
#ifdef VERTEX_LIT
// The way to the sun in the model's space.
VARYING vec3 v_sun;
// What multiplies the albedo where the surface is edge-on to the sun, and where it faces it.
VARYING vec3 v_shaded, v_sunlit;
// Gloss and haze, which are added, and what white stands for in its picture of emission.
VARYING vec4 v_added;
#else
// Metres that the depth spans either way.
VARYING float v_reach;
#ifndef DEPTH
VARYING vec3 v_position;
VARYING vec4 v_rotation;
// Changes of brightness and warmth, and the impostor's number.
VARYING vec3 v_copy;
#endif
#endif

vec3 rotated(vec4 rotation, vec3 point) { return point + 2. * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point); }
