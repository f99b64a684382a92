#version 450
#include "refraction.glsl"
