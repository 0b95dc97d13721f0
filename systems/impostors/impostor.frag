// Reads an impostor's frames, and lights them as the mesh would be. Its pictures are premultiplied by coverage.
#include <cutout>
#include "./surface.glsl"

uniform sampler2DArray u_impostorColors, u_impostorNormals, u_impostorEmission;
// What a metre toward the sun takes from the depth buffer's value.
uniform float u_depthPerMetre;
out vec4 o_color;

// Filtering and mixing frames soften edges, and this firms them up again.
const float CONTRAST = 1.6;

#ifdef BLENDS
vec4 readFrame(sampler2DArray atlas, vec2 at, vec2 frame) {
  return textureLod(atlas, vec3(v_corner.xy + (clamp(at, .02, .98) + frame) * abs(v_corner.z), v_atlas.x), v_atlas.y);
}

vec4 readFrames(sampler2DArray atlas) {
  vec3 weights = vec3(v_weights.x, 1. - v_weights.x - v_weights.y, v_weights.y);
  vec4 sum = vec4(0.);
  if (weights.x > .001) sum = readFrame(atlas, v_outer.xy, vec2(0.)) * weights.x;
  if (weights.y > .001) sum += readFrame(atlas, v_between, vec2(v_corner.z > 0., v_corner.z < 0.)) * weights.y;
  if (weights.z > .001) sum += readFrame(atlas, v_outer.zw, vec2(1.)) * weights.z;
  return sum;
}
#else
vec4 readFrames(sampler2DArray atlas) { return textureLod(atlas, vec3(v_uv, v_atlas.x), v_atlas.y); }
#endif

#ifdef VERTEX_LIT
vec3 lit(vec4 color) {
  vec3 shape = readFrames(u_impostorNormals).xyz / color.a * 2. - 1.;
  float facing = dot(shape, v_sun) * inversesqrt(length(shape) + 1e-4);
  vec3 light = color.rgb * mix(v_shaded, v_sunlit, saturate(facing));
  if (v_added.w > 0.) light += readFrames(u_impostorEmission).rgb * v_added.w;
  return encodeScene(light / color.a + v_added.rgb);
}
#elif !defined DEPTH
vec3 lit(vec4 color) {
  vec4 shape = readFrames(u_impostorNormals) / color.a * 2. - 1., traits = impostorTexel(int(v_copy.z), 4);
  float span = length(shape.xyz) + 1e-4, open = mix(1., min(span, 1.), traits.y);
  vec3 position = mix(v_position, u_eye, shape.w * v_reach / distance(v_position, u_eye));
  vec3 normal = rotated(v_rotation, shape.xyz) * inversesqrt(span * open);
  Surface surface = impostorSurface(int(v_copy.z), position, normal, color.rgb / color.a * tintOf(v_copy.xy));
  surface.ambient *= open;
  if (traits.x > 0.) surface.emission = readFrames(u_impostorEmission).rgb * (traits.x * u_emission / color.a);
  return shade(surface);
}
#endif

void main() {
  vec4 color = readFrames(u_impostorColors);
  float coverage = (color.a * v_atlas.z - .5) * CONTRAST + .5;
#ifdef DEPTH
  if (coverage < .5) discard;
  // A little deeper than it is, since the frames that the eye sees do not quite agree with the sun's.
  gl_FragDepth = gl_FragCoord.z - (readFrames(u_impostorNormals).a / color.a * 2. - 1.08) * v_reach * u_depthPerMetre;
  o_color = vec4(0.);
#else
  // Less covers no sample.
  if (coverage < .12) discard;
  o_color = vec4(lit(color), cutOut(coverage));
#endif
}
