// A user's mesh at each plant. Instances run through one square's plants, then the next square's.
#include "../materials/varyings.glsl"
#include "./plant.glsl"

layout(location = 1) in vec3 a_position;
layout(location = 2) in vec2 a_uv0;
layout(location = 3) in vec2 a_uv1;
layout(location = 4) in vec2 a_uv2;
layout(location = 5) in vec4 a_color;

uniform int u_drawnPerSquare;
uniform vec4 u_shape; // Scale, the mesh's height, bend, patchiness.
uniform vec4 u_color;

void main() {
  Plant plant;
  gl_Position = OFF_SCREEN;
  if (!placePlant(gl_InstanceID % u_drawnPerSquare, u_shape.w, plant)) return;
  vec4 own = plant.own;

  float size = u_shape.x * (.75 + .5 * own.y) * plant.growth * plant.presence, turn = own.z * 2. * PI;
  v_position = plant.root + stemPoint(plant, bendOf(plant) * u_shape.z, a_position.y / u_shape.y) * u_shape.y * size;
  v_position.xz += mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * a_position.xz * size;
  gl_Position = u_viewProjection * vec4(v_position, 1.);

  // It is lit as the grass round it is, whichever way its leaves face.
  Surface surface = plantSurface(plant, v_position, plant.up);
  v_normal = plant.up;
  v_light = vec4(surface.ambient, surface.sunVisibility);
  v_surface = vec3(1., 0., surface.translucency);
  v_color = u_color * a_color;
#ifdef UV0
  v_uv0 = a_uv0;
#endif
#ifdef UV1
  v_uv1 = a_uv1;
#endif
#ifdef UV2
  v_uv2 = a_uv2;
#endif
}
