// The picture so far, for a painter that names it in its `inputs`. `uv` runs from 0 to 1, from the bottom left.
#include <tone-map>

uniform sampler2D u_sceneColor, u_sceneDepth;
uniform bool u_sceneIsLinear;
uniform vec2 u_scenePixel; // Its size, in `uv`.

vec3 storedLight(vec3 stored) {
  if (u_sceneIsLinear) return stored;
  return lightShownAs(stored);
}

// Linear, and already multiplied by the exposure. Needs 'color'.
vec3 sceneLight(vec2 uv) { return storedLight(textureLod(u_sceneColor, uv, 0.).rgb); }

// Metres to the nearest solid thing, along the way that the camera faces. The sky is at the far plane. Needs 'depth'.
float sceneDepth(vec2 uv) { return 1. / (u_depthUnpack.x + u_depthUnpack.y * (1. - textureLod(u_sceneDepth, uv, 0.).r)); }

// From the eye to the point at `uv` whose depth is one metre.
vec3 viewRay(vec2 uv) { return mat3(u_viewRays) * vec3(uv * 2. - 1., 1.); }

vec3 scenePosition(vec2 uv) { return u_eye + viewRay(uv) * sceneDepth(uv); }
