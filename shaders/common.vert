// Put before every vertex shader.
uniform vec2 canvasSize;  // CSS pixels
uniform float pixelRatio;

vec4 toClipSpace(vec2 position) {
  return vec4((position / canvasSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
