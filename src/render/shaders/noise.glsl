uniform sampler2D u_noise;

// Four unrelated noises from 0 to 1 that repeat each unit: two cloudy ones with 4 blobs a side, two smooth with 8.
vec4 noiseAt(vec2 uv) { return textureLod(u_noise, uv, 0.); }
