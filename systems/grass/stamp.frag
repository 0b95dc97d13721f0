in vec3 v_stamp;
out vec4 o_stamp;

void main() {
#ifdef PUSHES
  // Away from the middle. Each of +X, +Z, -X and -Z has a channel, so that stamps combine by taking the greatest.
  float radius = length(v_stamp.xy);
  vec2 push = v_stamp.xy / max(radius, .15) * (1. - smoothstep(.3, 1., radius)) * v_stamp.z;
  o_stamp = max(vec4(push, -push), 0.);
#else
  o_stamp = vec4(1.);
#endif
}
