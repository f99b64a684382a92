struct Instance {
    mat3x4 rows;
    uint cascade;
};
layout(set = 1, binding = 0, std430) readonly buffer Instances { Instance instances[]; };
