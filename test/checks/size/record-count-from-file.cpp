// A 64-bit record count read from a file is multiplied by the record size unchecked, so the
// allocation wraps and the read loop overruns it.
// RUN: %{check}
#include <cstdint>
#include <cstdio>
#include <cstdlib>

struct Header {
  uint64_t entries;
};
struct Entry {
  char label[40];
  uint64_t position;
};
inline bool read_raw(std::FILE* f, void* into, size_t bytes) { return std::fread(into, 1, bytes, f) == bytes; }

namespace bad {
Entry* read_entries(std::FILE* f, Header* header) {
  if (!read_raw(f, &header->entries, sizeof(header->entries))) return nullptr;
  // CHECK: :[[@LINE+1]]:49: warning: 'header->entries * sizeof(Entry)' sizes a buffer, and nothing keeps it within 64 bits; it wraps from entries = 384307168202282326 (kb: {{.*}}) [cuda-size-unchecked-product]
  auto* table = static_cast<Entry*>(std::malloc(header->entries * sizeof(Entry)));
  if (table == nullptr) return nullptr;
  for (uint64_t e = 0; e < header->entries; ++e)
    if (!read_raw(f, &table[e], sizeof(Entry))) break;
  return table;
}
}  // namespace bad

namespace good {
Entry* read_entries(std::FILE* f, Header* header) {
  if (!read_raw(f, &header->entries, sizeof(header->entries))) return nullptr;
  if (header->entries > SIZE_MAX / sizeof(Entry)) return nullptr;
  auto* table = static_cast<Entry*>(std::malloc(header->entries * sizeof(Entry)));
  if (table == nullptr) return nullptr;
  for (uint64_t e = 0; e < header->entries; ++e)
    if (!read_raw(f, &table[e], sizeof(Entry))) break;
  return table;
}
}  // namespace good

// FIXED: if (header->entries > SIZE_MAX / sizeof(Entry)) return nullptr;
// FIX-ON: note
