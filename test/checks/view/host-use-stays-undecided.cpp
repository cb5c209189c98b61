// A caller that checks nothing does not prove a pointer that only a library's host code gets.
// RUN: %{check}
#include <ATen/ATen.h>
#include <cstring>

static size_t length(const at::Tensor &letters) { return strlen(static_cast<const char *>(letters.data_ptr())); }

size_t count(const at::Tensor &letters) { return length(letters); }

// SITES: 0 proven, 1 undecided
