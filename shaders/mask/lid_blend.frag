#version 450
// Without independentBlend every attachment blends alike, so each needs its alpha of 0.
// build.rs compiles this once for each value of ATTACHMENTS. It is no specialisation constant, since
// SPIRV-Cross cannot size outputs by one when MoltenVK translates the shader for Metal.
layout(location = 0) out vec4 color[ATTACHMENTS];

void main() {
    for (int i = 0; i < ATTACHMENTS; i++) color[i] = vec4(0.0);
}
