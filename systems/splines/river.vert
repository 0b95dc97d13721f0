// surfaces.ts lays out the attributes.
#include <shade>
#include "../water/shore.glsl"

layout(location = 0) in vec4 a_place;
layout(location = 1) in vec4 a_stream;
layout(location = 2) in vec4 a_flow;
uniform float u_cell;
out vec4 v_place, v_stream, v_flow;
// A pond has too few vertices for these. The last is the inverse of the metres to the mirrored shore.
centroid out vec4 v_haze;
centroid out float v_sun, v_shore;

void main() {
  v_place = a_place;
  v_stream = a_stream;
  v_flow = a_flow;
  // Far terrain is too coarse to have the bed in it. Moving toward the eye keeps the water in front, and in its place.
  vec3 toEye = u_eye - a_place.xyz;
  float distance = length(toEye);
  vec2 sun = broadShadows(a_place.xyz);
  v_haze = hazeAt(a_place.xyz);
  v_sun = sun.x * sun.y;
  v_shore = 1. / max(distanceToShore(a_place.xyz, vec3(-toEye.x, abs(toEye.y), -toEye.z) / distance), 2.);
  float nearer = .05 * smoothstep(50. * u_cell, 160. * u_cell, distance);
  gl_Position = u_viewProjection * vec4(a_place.xyz + toEye * nearer, 1.);
}
