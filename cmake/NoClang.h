// Read before each file of a library that must not know clang. LLVM's and
// clang's headers share a folder, so the include path cannot keep them apart.
// A header of clang's opens a namespace of this name, which is then an error.
#pragma once
enum clang {}; // NOLINT(readability-identifier-naming)
