#version 450
// Without independentBlend every attachment blends alike, so each needs its alpha of 0.
layout(constant_id = 0) const int ATTACHMENTS = 1;
layout(location = 0) out vec4 color[ATTACHMENTS];

void main() {
    for (int i = 0; i < ATTACHMENTS; i++) color[i] = vec4(0.0);
}
