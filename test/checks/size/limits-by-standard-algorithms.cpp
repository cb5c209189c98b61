// RUN: %{check}
#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

void *byGreatest(int a, int b, int c) {
  if (std::min({a, b, c}) < 1 || std::max({a, b, c}) > 1000) return nullptr;
  return malloc(a * b * c);
}

void *byLeast(int a, int b, int c) {
  if (std::min({a, b, c}) < 1) return nullptr;
  // CHECK: :[[@LINE+1]]:17: warning: {{.*}} [cuda-size-overflow]
  return malloc(a * b * c);
}

void *byElement(int a, int b) {
  const int sides[] = {a, b};
  if (*std::max_element(sides, sides + 2) > 1000) return nullptr;
  return malloc(a * b);
}

static bool tooLong(int side) { return side > 1000; }

void *byLambda(int a, int b) {
  const std::array<int, 2> sides{a, b};
  if (std::any_of(sides.begin(), sides.end(), [](int side) { return side > 1000; })) return nullptr;
  return malloc(a * b);
}

void *byFunction(int a, int b) {
  const std::vector<int> sides{a, b};
  if (std::any_of(sides.begin(), sides.end(), tooLong)) return nullptr;
  return malloc(a * b);
}

static void *plane(int rows, int columns) { return malloc(rows * columns); }

void *forCallee(const std::vector<int> &sides) {
  if (!std::all_of(sides.begin(), sides.end(), [](int side) { return side <= 1000; })) return nullptr;
  return plane(sides[0], sides[1]);
}

void *byArray(int a, int b) {
  const int sides[] = {a, b};
  if (std::any_of(std::begin(sides), std::end(sides), [](int side) { return side > 1000; })) return nullptr;
  return malloc(a * b);
}

class Canvas {
public:
  Canvas(int width, int height) : width(std::clamp(width, 1, 8192)), height(std::clamp(height, 1, 8192)) {}
  void setWidth(int wanted) { width = std::clamp(wanted, 1, 8192); }
  void *pixels() const { return malloc(width * height); }

private:
  int width, height;
};

void *clampedTooHigh(int a, int b) {
  a = std::clamp(a, 1, 1 << 20);
  b = std::clamp(b, 1, 1 << 20);
  // CHECK: :[[@LINE+1]]:17: warning: {{.*}} [cuda-size-overflow]
  return malloc(a * b);
}
// FIX-ON: warning warning
