#include <frame>
#include <quad>

layout(location = 0) in vec4 a_rect; // Least X and Z, greatest X and Z.
out vec3 v_position;

void main() {
  vec2 xz = mix(a_rect.xy, a_rect.zw, bvec2(quadCorner()));
  v_position = vec3(xz.x, u_waterLevel, xz.y);
  gl_Position = u_viewProjection * vec4(v_position, 1.);
}
