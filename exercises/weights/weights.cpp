// Barycentric weights in C++. The lesson is README.md, and the whole contract is in weights.py, beside this file.
// Fill in either that file or this one, then check with `grader check weights`.
// This checksum tells the grader whether you have started here: untouched:50c4e30a
#include "grader.hpp"

using grader::Vec2;  // has x and y

using Weights = std::array<double, 3>;
using Vector = std::vector<double>;

// The three weights of the point p in the triangle a, b, c: first a's, then b's, then c's.
// The triangle may wind either way, and p may lie outside it.
Weights weights(Vec2 a, Vec2 b, Vec2 c, Vec2 p) {
    throw grader::Todo();
}

// What a point with these weights gets from a number at each corner.
double blend_numbers(Weights weights, std::array<double, 3> values) {
    throw grader::Todo();
}

// The same for a vector at each corner. The three have one length, which the result has too.
Vector blend_vectors(Weights weights, std::array<Vector, 3> values) {
    throw grader::Todo();
}

int main() {
    grader::serve({{"weights", weights}, {"blend", blend_numbers}, {"blend", blend_vectors}});
}
