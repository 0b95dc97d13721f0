// One triangle that covers the viewport, on the far plane.
out vec2 v_uv;

void main() {
  v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.;
  gl_Position = vec4(v_uv * 2. - 1., 1., 1.);
}
