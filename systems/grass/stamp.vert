// One rectangle an instance, seen from above.
#include <quad>

layout(location = 0) in vec4 a_place; // Centre, then strength.
layout(location = 1) in vec4 a_axes;  // From the centre to the middles of two sides.
uniform vec4 u_rect;
out vec3 v_stamp;

void main() {
  vec2 corner = quadCorner() * 2. - 1.;
  v_stamp = vec3(corner, a_place.z);
  vec2 xz = a_place.xy + mat2(a_axes) * corner;
  gl_Position = vec4((xz * u_rect.zw + u_rect.xy) * 2. - 1., 0., 1.);
}
