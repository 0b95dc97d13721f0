#include <ground>

// Metres along a mirrored ray to the land that it meets, by a short march over the heightmap.
float distanceToShore(vec3 position, vec3 ray) {
  float before = 0., clearance = 1.;
  for (float along = 3.; along < 900.; along *= 1.9) {
    vec3 at = position + ray * along;
    // Banks are taken a little higher than they are, for what grows on them.
    float height = heightSample(ivec2(clamp(terrainUv(at.xz), 0., 1.) * u_heightCells + .5));
    float above = at.y - height - clamp(height - position.y, 0., 2.);
    if (above < 0.) return mix(before, along, clearance / (clearance - above));
    before = along;
    clearance = above;
  }
  return 1500.;
}
