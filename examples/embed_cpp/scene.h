// A boat on a sea, and a camera that looks into it. Nothing here is dryhull's.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

using Vec3 = std::array<float, 3>;
constexpr float pi = std::numbers::pi_v<float>;

// The corners of the triangles of a surface, whose two parameters run from 0 to 1.
template <class Surface> std::vector<Vec3> triangulate(int columns, int rows, Surface point) {
    constexpr int quad[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    std::vector<Vec3> corners;
    for (int cell = 0; cell < columns * rows; cell++)
        for (auto &[i, j] : quad)
            corners.push_back(point(float(cell % columns + i) / columns, float(cell / columns + j) / rows));
    return corners;
}

// A canoe, 4 m long, with no wall thickness. Its waterline is y = 0.
inline std::vector<Vec3> boat_corners() {
    return triangulate(24, 12, [](float along, float around) {
        float x = 2 * along - 1, girth = 1 - x * x * x * x, sheer = 0.3f + 0.12f * x * x;
        float drop = (sheer + 0.3f) * std::sqrt(girth * std::abs(std::sin(around * pi)));
        return Vec3{2 * x, sheer - drop, 0.7f * (1 - x * x) * std::cos(around * pi)};
    });
}

inline std::vector<Vec3> sea_corners() {
    return triangulate(60, 64, [](float out, float around) {
        float radius = std::expm1(5 * out), angle = 2 * pi * std::fmod(around, 1.0f);
        return Vec3{radius * std::cos(angle), 0, radius * std::sin(angle)};
    });
}

// The push constants of frame.glsl. The camera looks down at the origin at 45 degrees, with no far plane.
struct Shot {
    static constexpr float zoom = 2.2f, tilt = 0.70710678f, range = 4.2f, near_plane = 0.1f;

    float view_projection[4][4] = {{zoom * 9 / 16, 0, 0, 0},
                                   {0, -zoom * tilt, -tilt, -tilt},
                                   {0, zoom * tilt, -tilt, -tilt},
                                   {0, 0, range - near_plane, range}};
    float boat_rows[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    Vec3 eye{0, range * tilt, range * tilt};
    float time = 0;

    // Where a point is in the picture, from 0 to 1.
    std::array<float, 2> project(Vec3 p) const {
        auto &m = view_projection;
        auto clip = [&](int row) { return m[0][row] * p[0] + m[1][row] * p[1] + m[2][row] * p[2] + m[3][row]; };
        return {0.5f + 0.5f * clip(0) / clip(3), 0.5f + 0.5f * clip(1) / clip(3)};
    }
};
