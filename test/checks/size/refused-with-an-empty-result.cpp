// A function that fails with an empty optional or smart pointer refuses a size in the same way.
// RUN: %{check}
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>

static uint64_t next(FILE *in) {
  uint64_t word = 0;
  fread(&word, sizeof word, 1, in);
  return word;
}

std::optional<void *> load_table(FILE *in) {
  struct { uint64_t count, width; } head;
  head.count = next(in);
  head.width = next(in);
  if (head.width > 4096)
    return std::nullopt;
  // FIXED: if ({{.*}}head.count{{.*}}) return std::nullopt;
  // CHECK: :[[@LINE+1]]:17: warning: 'head.count * head.width' {{.*}} it wraps from head.count = 4503599627370496, head.width = 4096 (kb:
  return malloc(head.count * head.width);
}

std::unique_ptr<char[]> load_pixels(FILE *in) {
  uint64_t side[2];
  if (fread(side, sizeof side, 1, in) != 1)
    return nullptr;
  // FIXED: if ({{.*}}side[0]{{.*}}) return nullptr;
  // CHECK: :[[@LINE+1]]:43: warning: 'side[0] * side[1]' sizes a buffer
  return std::unique_ptr<char[]>(new char[side[0] * side[1]]);
}
// FIX-ON: note note
