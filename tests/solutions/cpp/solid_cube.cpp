#include <algorithm>

#include "raster.hpp"

const Vec3 CORNERS[8] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                         {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
const int FACES[6][4] = {{4, 5, 6, 7}, {1, 0, 3, 2}, {5, 1, 2, 6}, {0, 4, 7, 3}, {7, 6, 2, 3}, {0, 1, 5, 4}};
const Color COLORS[2] = {{90, 150, 240}, {235, 140, 60}};
const double FOV_Y = 55 * std::acos(-1.0) / 180, NEAR_PLANE = 0.1, FAR_PLANE = 100;

Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
Vec3 unit(Vec3 a) { return a * (1 / std::sqrt(dot(a, a))); }
Vec3 about_x(Vec3 p, double t) { return {p.x, p.y * cos(t) - p.z * sin(t), p.y * sin(t) + p.z * cos(t)}; }
Vec3 about_y(Vec3 p, double t) { return {p.x * cos(t) + p.z * sin(t), p.y, p.z * cos(t) - p.x * sin(t)}; }

Picture render(double spin, double yaw, double pitch, double dist, const std::string& method, bool cull,
               int width, int height) {
    Vec3 back = {cos(pitch) * sin(yaw), sin(pitch), cos(pitch) * cos(yaw)}, eye = back * dist;
    Vec3 right = unit(cross({0, 1, 0}, back)), up = cross(back, right);
    auto in_world = [&](int box, int corner) {
        Vec3 p = CORNERS[corner];
        p = box ? about_y(about_x({2.8 * p.x, 0.42 * p.y, 0.42 * p.z}, 0.5), 0.7) : p * 1.1;
        return about_y(about_x(p, spin / 2), spin);
    };
    auto on_screen = [&](Vec3 p) {
        double w = -dot(p - eye, back), focal = height / 2.0 / tan(FOV_Y / 2);
        double z = (FAR_PLANE + NEAR_PLANE - 2 * FAR_PLANE * NEAR_PLANE / w) / (FAR_PLANE - NEAR_PLANE);
        return Vec3{width / 2.0 + focal * dot(p, right) / w, height / 2.0 - focal * dot(p, up) / w, z};
    };

    using Lit = std::pair<Triangle, Color>;
    std::vector<Lit> list;
    for (int box : {0, 1})
        for (auto& face : FACES)
            for (int half : {1, 2}) {
                Vec3 a = in_world(box, face[0]), b = in_world(box, face[half]), c = in_world(box, face[half + 1]);
                Vec3 normal = unit(cross(b - a, c - a));
                if (cull && dot(normal, eye - a) <= 0) continue;
                double light = 0.25 + 0.75 * std::max(0.0, dot(normal, unit({-0.4, 0.7, 0.6})));
                Color color = COLORS[box];
                color.r *= light, color.g *= light, color.b *= light;
                list.push_back({{on_screen(a), on_screen(b), on_screen(c)}, color});
            }
    auto far = [](const Lit& at) { return at.first[0].z + at.first[1].z + at.first[2].z; };
    if (method == "painter")
        std::sort(list.begin(), list.end(), [&](const Lit& a, const Lit& b) { return far(a) > far(b); });

    Picture picture(width, height, BACKGROUND);
    Depth depth(width, height, 2.0);
    for (auto& [triangle, color] : list) paint(triangle, color, method == "zbuffer", picture, depth);
    return picture;
}

int main() {
    grader::serve({{"render", render}});
}
