// Reads a sample of the light probes, whose columns are red, green, blue and (sun visibility, coverage, -, -).
#include <atmosphere>

// Ambient light on a normal, and sun visibility in alpha. Away from the probes it is the open sky's.
vec4 probeLight(mat4 probe, vec3 normal) {
  // A linear probe goes negative behind a lamp, which would cancel the sky's light there too.
  vec3 mean = (vec4(0., 0., 0., 1.) * probe).rgb, baked = max((vec4(normal, 1.) * probe).rgb, mean * .35);
  return mix(vec4(skyAmbient(normal), 1.), vec4(baked, probe[3].x), probe[3].y);
}
