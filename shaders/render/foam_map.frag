#version 450

layout(location = 0) in vec3 place;
layout(location = 0) out float amount;

void main() {
    amount = place.z * (1.0 - smoothstep(0.0, 1.0, length(place.xy)));
}
