// Reports a buffer with padded rows that is used without its pitch.

#ifndef CUDA_TIDY_RULES_VIEW_PITCH_H
#define CUDA_TIDY_RULES_VIEW_PITCH_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

void judgePitch(RuleContext &Ctx, const FunctionTrace &In, const MemoryUse &Use,
                const MemoryUse::Operand &Operand);

} // namespace cuda_tidy::rules

#endif
