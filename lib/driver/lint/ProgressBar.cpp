#include "driver/lint/ProgressBar.h"

#include "disk/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr StringLiteral EraseLine = "\r\x1b[K";
constexpr size_t Width = 24;

ProgressBar::ProgressBar(StringRef Activity, size_t Steps)
    : Activity(Activity), Steps(Steps),
      IsShown(Steps > 0 && errs().is_displayed() &&
              environment("TERM") != "dumb") {
  draw();
}

ProgressBar::~ProgressBar() {
  if (IsShown)
    errs() << EraseLine;
}

void ProgressBar::advance() {
  ++Done;
  // A scan has too many steps for a terminal to show each.
  constexpr size_t MostDraws = 200;
  if (Done % (Steps / MostDraws + 1) == 0)
    draw();
}

void ProgressBar::draw() const {
  if (!IsShown)
    return;
  std::string Bar(Width * Done / Steps, '=');
  Bar.resize(Width, ' ');
  errs() << formatv("{0}[{1}] {2}/{3} {4}", EraseLine, Bar, Done, Steps,
                    Activity)
                .str();
}

} // namespace cuda_tidy::driver
