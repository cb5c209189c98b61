// Why a site is neither proven right nor shown to fail.

#ifndef CUDA_TIDY_RULES_DOUBT_H
#define CUDA_TIDY_RULES_DOUBT_H

#include "analysis/Analysis.h"

namespace cuda_tidy::rules {

/// It refers to no trace, and so outlives the one that it came from.
struct Doubt {
  enum class Kind {
    /// Callee was not followed, and plausibly checks Value.
    CallMayCheck,
    /// So may the test on Line, which is not understood.
    TestMayCheck,
    /// Of Callee.
    NoBody,
    NoContract,
    UnknownValue,
    /// A test that may limit Value depends on Limit, which is unknown.
    UnknownLimit,
    /// The only test of it comes after it may have wrapped.
    TestedTooLate,
    /// Of Value.
    UnknownLayout,
    /// One that Callee takes.
    UnknownDescriptor,
    /// It depends on Value, and not all callers of Function are in sight.
    CallersDecide,
    /// File may call Function, and does not parse.
    CallerUnreadable,
    /// File may call Function, or another of its name.
    CallerAmbiguous,
    /// Of Function.
    TooManyCallers,
    NotInstantiated,
    Budget,
    HostUse,
    ProverLimit,
  };

  Kind Is;
  const ir::Function *Function = nullptr;
  /// As the user wrote them. A value that has no name is empty.
  std::string Callee, Value, Limit;
  /// 0 in another file.
  unsigned Line = 0;
  std::string File;
  /// The function whose body might settle it, if another file has that.
  const ir::Function *Missing = nullptr;
};

/// The most telling reason why a claim about some symbols was not proven. Whole
/// is the expression that they are parts of, for those that have no name; it
/// may be null.
Doubt doubtAbout(const analysis::Analysis &Traces,
                 const domain::FunctionTrace &In, domain::PathCondition Path,
                 llvm::ArrayRef<const symbolic::Atom *> Symbols,
                 const ir::Node *Whole);
/// The same for a tensor's layout.
Doubt doubtAbout(const analysis::Analysis &Traces,
                 const domain::FunctionTrace &In, domain::PathCondition Path,
                 const domain::Tensor &Subject, const std::string &Name);

} // namespace cuda_tidy::rules

#endif
