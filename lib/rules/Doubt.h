// Why a site is neither proven right nor shown to fail.

#ifndef CUDA_TIDY_RULES_DOUBT_H
#define CUDA_TIDY_RULES_DOUBT_H

#include "analysis/Observations.h"

namespace cuda_tidy::rules {

class RuleContext;

struct Doubt {
  enum class Kind {
    /// A call that was not followed plausibly checks a value.
    CallMayCheck,
    /// So may a test that is not understood.
    TestMayCheck,
    NoBody,
    NoContract,
    UnknownValue,
    UnknownLimit,
    /// The only test of it comes after it may have wrapped.
    TestedTooLate,
    UnknownLayout,
    UnknownDescriptor,
    /// It is right for some arguments, and the file does not show the callers.
    CallersDecide,
    NotInstantiated,
    Budget,
    HostUse,
    ProverLimit,
  };

  Kind Is;
  /// Names, for the wording.
  std::vector<std::string> Details;
};

/// The most telling reason why a claim about some symbols was not proven. Whole
/// is the text that they are parts of, for those that have no name.
Doubt doubtAbout(const RuleContext &Ctx, const analysis::Run &In,
                 analysis::Path Known,
                 llvm::ArrayRef<const symbolic::Atom *> Symbols,
                 const std::string &Whole);
/// The same for a tensor's layout.
Doubt doubtAbout(const RuleContext &Ctx, const analysis::Run &In,
                 analysis::Path Known, const analysis::Tensor &Subject,
                 const std::string &Name);
/// A function as a reader calls it.
std::string functionName(const clang::FunctionDecl &Function);

} // namespace cuda_tidy::rules

#endif
