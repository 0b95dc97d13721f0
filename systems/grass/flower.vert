// A flower is one triangle of stem and one square, from which flower.frag cuts the petals.
#include "./plant.glsl"

uniform vec4 u_shape; // Height, head size, bend, patchiness.
uniform vec3 u_stemColor, u_petalColor;
out vec3 v_color, v_heartColor;
out vec2 v_petal;

const vec3 HEART = vec3(.85, .5, .04);

void main() {
  int number = gl_VertexID / 7, corner = gl_VertexID - number * 7;
  Plant plant;
  gl_Position = OFF_SCREEN;
  if (!placePlant(number, u_shape.w, plant)) return;
  vec4 own = plant.own;

  vec2 lean = (plant.random.zw - .5) * u_shape.z * 2. + bendOf(plant) * .6;
  vec3 top = plant.root + stemPoint(plant, lean, 1.) * u_shape.x * plant.growth * (.7 + .5 * own.y);
  float size = u_shape.y * (.7 + .6 * own.z) * plant.presence * pow(plant.spacing, .33) * saturate(plant.growth * 2.);
  vec3 toEye = normalize(u_detailEye - top);
  vec3 face = normalize(vec3(lean.x + own.w - .5, 1., lean.y + own.y - .5) + toEye * 1.3);
  vec3 across = normalize(cross(face, vec3(own.z - .5, .01, own.w - .5)));

  bool stem = corner < 3;
  v_petal = stem ? vec2(0.) : vec2(corner & 1, corner / 5) * 2. - 1.;
  vec3 position = top + (across * v_petal.x + cross(face, across) * v_petal.y) * size * .5;
  // The stem is widest at the top, where it clears the grass, and no thinner than a pixel while the head is much wider.
  float stemWidth = clamp(plant.distance * 1.2 / u_pixelsPerMetre, size * .17, size * .35);
  vec3 sideways = normalize(vec3(-toEye.z, 0., toEye.x) + 1e-5) * (float(corner) - 1.5) * stemWidth;
  if (stem) position = corner == 0 ? plant.root : top - face * size * .12 + sideways;
  gl_Position = u_viewProjection * vec4(position, 1.);

  Surface surface = plantSurface(plant, position, plant.up);
  surface.albedo = stem ? u_stemColor * (corner == 0 ? .5 : 1.) : u_petalColor * (.8 + .2 * own.w);
  surface.translucency *= .6;
  vec3 light = lightOn(surface).diffuse, heart = stem ? surface.albedo : HEART;
  vec4 haze = hazeAt(position);
  v_color = presentThrough(haze, surface.albedo * light);
  v_heartColor = presentThrough(haze, heart * light);
  if (u_debugView >= DEBUG_ALBEDO) v_color = v_heartColor = debugColor(surface);
}
