// What a constructor checks of its settings holds for the struct that it keeps them in.
// RUN: %{check}
#include <cstdlib>

struct Settings { int heads, width; };

class Checked {
public:
  explicit Checked(const Settings &given) : settings(given) {
    if (given.heads < 1 || given.heads > 8192 || given.width < 1 || given.width > 8192) throw 1;
  }
  void *buffer() const { return std::malloc(settings.heads * settings.width * sizeof(float)); }

private:
  Settings settings;
};

class Reopened {
public:
  explicit Reopened(const Settings &given) : settings(given) {
    if (given.heads < 1 || given.heads > 8192 || given.width < 1 || given.width > 8192) throw 1;
  }
  void resize(int width) { settings.width = width; }
  // CHECK: :[[@LINE+1]]:45: warning: 'settings.heads * settings.width' {{.*}} [cuda-size-overflow]
  void *buffer() const { return std::malloc(settings.heads * settings.width * sizeof(float)); }

private:
  Settings settings;
};
// FIX-ON: warning
