// The corner, from (0, 0) to (1, 1), for each of the six vertices of a square drawn with no index buffer.
vec2 quadCorner() { return vec2((ivec2(0x16, 0x34) >> gl_VertexID) & 1); }
