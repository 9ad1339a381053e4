// Pictures and fields: each shade becomes a colour of the ramp.
uniform sampler2D picture;
uniform vec4 ramp[3];

in vec2 vPlace;
out vec4 fragment;

void main() {
  float shade = 2.0 * texture(picture, vPlace).r;
  fragment = shade < 1.0 ? mix(ramp[0], ramp[1], shade) : mix(ramp[1], ramp[2], shade - 1.0);
}
