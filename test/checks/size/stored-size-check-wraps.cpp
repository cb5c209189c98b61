// The consistency check multiplies two 64-bit values read from a file, so a wrapped product lets a
// short payload pass as a huge table.
// RUN: %{check}
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <vector>

struct Source {
  std::FILE* file;
  void read(void* into, size_t bytes) {
    if (std::fread(into, 1, bytes, file) != bytes) throw std::runtime_error("truncated file");
  }
};
struct Table {
  uint64_t rows;
  size_t row_bytes;
  std::vector<uint8_t> payload;
};

namespace bad {
bool load_table(Source& source, Table& table) {
  source.read(&table.rows, sizeof(table.rows));
  source.read(&table.row_bytes, sizeof(table.row_bytes));
  uint64_t stored = 0;
  source.read(&stored, sizeof(stored));
  // CHECK: :[[@LINE+1]]:25: warning: 'table.rows * table.row_bytes' sizes a buffer, and nothing keeps it within 64 bits; it wraps from rows = row_bytes = 4294967296 (kb: {{.*}}) [cuda-size-unchecked-product]
  const size_t wanted = table.rows * table.row_bytes;
  if (stored != wanted) return false;
  table.payload.resize(wanted);
  source.read(table.payload.data(), wanted);
  return true;
}
}  // namespace bad

namespace good {
bool load_table(Source& source, Table& table) {
  source.read(&table.rows, sizeof(table.rows));
  source.read(&table.row_bytes, sizeof(table.row_bytes));
  uint64_t stored = 0;
  source.read(&stored, sizeof(stored));
  size_t wanted = 0;
  if (__builtin_mul_overflow(table.rows, table.row_bytes, &wanted) || stored != wanted) return false;
  table.payload.resize(wanted);
  source.read(table.payload.data(), wanted);
  return true;
}
}  // namespace good

// FIXED: if (table.row_bytes != 0 && table.rows > SIZE_MAX / table.row_bytes) return false;
// FIX-ON: note
