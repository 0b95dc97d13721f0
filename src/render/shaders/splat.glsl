// The layers' weights, from src/render/splat-textures.ts.
uniform sampler2D u_splatA, u_splatB;
uniform vec4 u_splatRect;

vec2 splatUv(vec2 xz) { return xz * u_splatRect.zw + u_splatRect.xy; }
