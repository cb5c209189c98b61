// Prints a trace as text, for those who work on the analysis.

#ifndef CUDA_TIDY_ANALYSIS_TRACEPRINTER_H
#define CUDA_TIDY_ANALYSIS_TRACEPRINTER_H

#include "domain/Trace.h"
#include "llvm/Support/raw_ostream.h"

namespace cuda_tidy::analysis {

/// Each thing that it recorded, in order, with the facts that are new since the
/// one before. A symbol of unknown value begins with "?", and an estimate with
/// "~".
void print(const domain::FunctionTrace &Trace, llvm::raw_ostream &Out);

} // namespace cuda_tidy::analysis

#endif
