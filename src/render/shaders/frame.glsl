// What every shader may know about the frame. src/render/frame.ts fills it. Colours are linear.
layout(std140) uniform Frame {
  mat4 u_viewProjection;  // The camera's or, in a shadow pass, the sun's.
  vec3 u_eye;
  float u_time;           // Seconds of play.
  vec3 u_detailEye;       // Where detail is chosen from: the eye, unless culling is frozen.
  float u_pixelsPerMetre; // At a metre from the eye.
  vec3 u_sunDirection;    // Toward the sun.
  float u_exposure;
  vec3 u_sunColor;
  float u_hazeDensity;    // Per metre, at u_hazeFloor.
  vec3 u_zenith;
  float u_clouds;         // Share of the sky that they cover.
  vec3 u_horizon;
  float u_emission;       // Multiplies materials' emission.
  vec3 u_groundBounce;
  float u_hazeFloor;
  vec2 u_wind;            // Unit vector, in X and Z, that it blows toward.
  float u_windStrength;
  float u_waterLevel;
  vec2 u_terrainSize;
  float u_debugView;      // An index into DEBUG_VIEWS.
  mat4 u_cascades[3];     // World to shadow texture.
  vec4 u_cascadeTexels;   // Metres.
  vec4 u_groundLightRect; // uv = xz * zw + xy. All zero when there is no baked ground light.
  vec4 u_canopy;          // The colour of grass from afar, and the least splat weight that grows it.
  vec2 u_canopyFade;      // Metres over which the terrain takes over from the blades. Zero when there are none.
  float u_landShadowBase; // The height that u_landShadow counts from.
};

const float PI = 3.14159265;
const float DEBUG_BRICKS = 1., DEBUG_ALBEDO = 2., DEBUG_NORMALS = 3.;

float saturate(float x) { return clamp(x, 0., 1.); }

// From 1 down to 0. GLSL leaves smoothstep undefined when its edges are reversed.
float fadeOut(float from, float to, float x) { return 1. - smoothstep(from, to, x); }

vec2 terrainUv(vec2 xz) { return xz / u_terrainSize + .5; }
