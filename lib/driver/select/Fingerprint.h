// Names a warning in a way that survives moved lines and reformatting.

#ifndef CUDA_TIDY_DRIVER_SELECT_FINGERPRINT_H
#define CUDA_TIDY_DRIVER_SELECT_FINGERPRINT_H

#include "driver/report/Report.h"

namespace cuda_tidy::driver {

/// For each member of each of R's warnings, a digest of its check, its path,
/// the function that it is in, and the tokens of its statement. A statement
/// that a function repeats has the same one each time.
std::vector<std::vector<std::string>> fingerprintsOf(const Report &R);

/// A baseline of version 1 may know a warning about a declaration by its first
/// product. Maps the fingerprint of each such warning to that product's.
llvm::StringMap<std::string> aliasesOf(const Report &R);

/// That of each warning itself, with ":1", ":2" and so on to tell repetitions
/// apart.
std::vector<std::string> uniqueFingerprintsOf(const Report &R);

} // namespace cuda_tidy::driver

#endif
