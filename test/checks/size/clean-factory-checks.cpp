// Only the factory can make one.
// RUN: %{check}
#include <cstdlib>

class Image {
public:
  static Image *create(int width, int height) {
    return width < 1 || height < 1 || width > 8192 || height > 8192 ? nullptr : new Image(width, height);
  }
  void *allocate() const { return std::malloc(width * height * sizeof(float)); }

private:
  Image(int width, int height) : width(width), height(height) {}
  int width, height;
};

// SITES: 0 proven, 1 undecided
