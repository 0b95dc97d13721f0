// The sky's light, and the haze and mist before distant things.
#include <tone-map>
#include <noise>

// The direction from the eye to a point, and the metres.
vec4 rayTo(vec3 position) {
  vec3 ray = position - u_eye;
  float squared = dot(ray, ray);
  return vec4(ray, squared) * inversesqrt(squared);
}

// Sunlight scattered toward the eye: a wide warm lobe and a tight bright one.
vec3 sunGlow(vec3 direction) {
  float toward = saturate(dot(direction, u_glowDirection) * .5 + .5);
  float wide = toward * toward * toward, tight = pow(toward, 40.);
  return u_glowColor * (vec3(.115, .09, .05) * wide * wide + vec3(.18, .15, .1) * tight);
}

vec3 horizonToward(vec3 direction) {
  float toward = dot(direction, u_glowDirection) * .5 + .5;
  return mix(u_horizon, u_sunward, toward * toward * toward);
}

// The clear sky. Without the glow, it is the twin of horizonShare in src/level/daylight.ts.
vec3 skyColor(vec3 direction) {
  float low = 1. - max(direction.y, 0.), horizon = low * low * low;
  return mix(u_zenith, horizonToward(direction), horizon) + sunGlow(direction) * (.35 + .65 * horizon);
}

// The sky and ground averaged round a normal.
vec3 skyAmbient(vec3 normal) { return u_ambient[0].rgb + normal.y * (u_ambient[1].rgb + normal.y * u_ambient[2].rgb); }

vec2 cloudUv(vec2 xz) { return xz / 4200. - u_cloudScroll; }

// The metres of mist, at its thickest, between its top and a height: it is even below its floor, and thins above.
float mistAbove(float height) {
  float over = height - u_mistFloor, scaleHeight = 6.;
  return scaleHeight * exp(-max(over, 0.) / scaleHeight) - min(over, 0.);
}

// Exponential height fog, integrated along the ray, in banks that drift with the wind.
vec3 applyMist(vec3 color, vec3 direction, float distance) {
  float rise = direction.y * distance;
  if (abs(rise) < .05) rise = .05;
  // It keeps its distance, and so out of rooms.
  float thickness = (mistAbove(u_eye.y) - mistAbove(u_eye.y + rise)) / rise * distance * distance / (distance + 50.);
  // A long ray crosses many banks, which even out.
  float bank = mix(noiseAt((u_eye.xz + direction.xz * distance) / 420. - u_cloudScroll * 2.).g, .5, saturate(distance / 500. + rise / 40.));
  float hidden = 1. - exp(-thickness * u_mist * .03 * (.2 + 1.6 * smoothstep(.3, .7, bank)));
  vec3 mist = mix(u_zenith, horizonToward(direction), .85) + u_fill + u_sunColor * .07 + sunGlow(direction) * .8;
  return mix(color, mist, hidden * .95);
}

vec3 applyHaze(vec3 color, vec3 position, vec3 direction, float distance) {
  if (u_mist > 0.) color = applyMist(color, direction, distance);
  // It sets in gently, so that what is near keeps its darks. The nearest ten metres or so would have too little to see.
  float reach = distance * distance * u_hazeDensity - .05;
  if (reach <= 0.) return color;
  // Thinner with height, taken at the ray's middle.
  float altitude = max((position.y + u_eye.y) * .5 - u_hazeFloor, 0.);
  float hidden = 1. - exp(-reach / ((distance + 250.) * (1. + altitude * .002)));
  // A little haze is blue; a lot is the horizon's colour.
  vec3 haze = mix(u_zenith, horizonToward(direction), .12 + .88 * hidden * hidden) + sunGlow(direction);
  return mix(color, haze, hidden);
}
