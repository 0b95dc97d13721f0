// The four sides of a pyramid, from the frozen eye: three vertices each.
#include <frame>

uniform vec3 u_apex;
uniform vec3 u_corners[4];
out vec3 v_shares;

void main() {
  int corner = gl_VertexID % 3;
  v_shares = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
  vec3 position = corner == 0 ? u_apex : u_corners[(gl_VertexID / 3 + corner) % 4];
  gl_Position = u_viewProjection * vec4(position, 1.);
}
