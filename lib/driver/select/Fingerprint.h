// Names a warning in a way that survives moved lines and reformatting.

#ifndef CUDA_TIDY_DRIVER_SELECT_FINGERPRINT_H
#define CUDA_TIDY_DRIVER_SELECT_FINGERPRINT_H

#include "driver/report/Report.h"

namespace cuda_tidy::driver {

class Fingerprinter {
public:
  explicit Fingerprinter(const Report &R);
  ~Fingerprinter();

  /// A digest of the check, the path, the function that the place is in, and
  /// the tokens of its statement. A statement that a function repeats has the
  /// same one each time.
  std::string of(const Finding &F, const Span &Place);

private:
  struct Files;

  const Report &R;
  std::unique_ptr<Files> Read;
};

/// That of each warning itself, with ":1", ":2" and so on to tell repetitions
/// apart.
std::vector<std::string> uniqueFingerprintsOf(const Report &R);

} // namespace cuda_tidy::driver

#endif
