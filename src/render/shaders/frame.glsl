// What every shader may know about the frame. src/render/frame.ts lists the fields, and fills them.
layout(std140) uniform Frame { FRAME_FIELDS };

const float PI = 3.14159265;
const float DEBUG_BRICKS = 1., DEBUG_ALBEDO = 2., DEBUG_NORMALS = 3.;

float saturate(float x) { return clamp(x, 0., 1.); }

// From 1 down to 0. GLSL leaves smoothstep undefined when its edges are reversed.
float fadeOut(float from, float to, float x) { return 1. - smoothstep(from, to, x); }

// u_time starts again every TIME_PERIOD seconds. sin(u_time * k) does not jump then if k is a multiple of 0.1, nor does
// fract(u_time * k) if it is one of 0.01. For other rates, these two nudge the rate so that it joins up.

// How far, from 0 to 1, a pattern has scrolled at so many repeats a second.
vec3 scrollOf(vec3 rate) { return fract(round(rate * TIME_PERIOD) * (u_time / TIME_PERIOD)); }
vec2 scrollOf(vec2 rate) { return scrollOf(rate.xyy).xy; }

// The angle reached at so many radians a second.
vec3 phaseOf(vec3 rate) { return scrollOf(rate / (2. * PI)) * (2. * PI); }
float phaseOf(float rate) { return phaseOf(vec3(rate)).x; }

vec2 terrainUv(vec2 xz) { return xz * u_terrainScale + .5; }
