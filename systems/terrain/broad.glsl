// What changes only over metres: haze, gusts, the meadow's drifts, and the shade of forests, clouds and hills.
// A FINE_GRID works it out at its vertices, which spares each pixel a chain of fetches.
#include <canopy>

struct Broad {
  vec4 haze;   // Light that the air adds, and the share of the ground's own that it lets through.
  float gust, cover, cloud;
  vec3 detail; // FAR vertices are too far apart for this: the drifts, and the sun that gets past the land.
};

vec3 detailAt(vec3 position) { return vec3(meadowDrifts(position), broadShadows(position).x); }

Broad broadAt(vec3 position) {
  return Broad(hazeAt(position), gustAt(position.xz), forestCover(position.xz), broadShadows(position).y, detailAt(position));
}

#if defined FINE_GRID && defined VERTEX
centroid out vec4 v_haze;
centroid out vec3 v_weather, v_detail;

void passBroad(vec3 position) {
  Broad broad = broadAt(position);
  v_haze = broad.haze;
  v_weather = vec3(broad.gust, broad.cover, broad.cloud);
#ifndef FAR
  v_detail = broad.detail;
#endif
}
#elif defined FINE_GRID
centroid in vec4 v_haze;
centroid in vec3 v_weather, v_detail;

Broad takeBroad(vec3 position) {
#ifdef FAR
  return Broad(v_haze, v_weather.x, v_weather.y, v_weather.z, detailAt(position));
#else
  return Broad(v_haze, v_weather.x, v_weather.y, v_weather.z, v_detail);
#endif
}
#else
void passBroad(vec3 position) {}
Broad takeBroad(vec3 position) { return broadAt(position); }
#endif
