#include "fix/FixWriter.h"

#include "fix/blas/Arguments.h"
#include "fix/blas/Attribute.h"
#include "fix/blas/Buffers.h"
#include "fix/blas/Checks.h"
#include "fix/blas/Objects.h"
#include "fix/blas/WholeCall.h"
#include "fix/view/Copies.h"
#include "fix/view/Layout.h"
#include "fix/view/Pitch.h"

using namespace clang;

namespace cuda_tidy::fix {

Fix FixWriter::write(const rules::BlasVerdict &Found) {
  return std::visit(
      [&](const auto &One) -> Fix {
        if constexpr (requires(const CallText &Call) { fixFor(Call, One); }) {
          if (!BlasUses)
            BlasUses.emplace(Ctx);
          const CallText Call(Ctx, *BlasUses, One.Site);
          Fix New = fixFor(Call, One);
          if (New.Edits &&
              (Call.hasFlagThatVaries() || !Call.fitsAddresses(New) ||
               llvm::any_of(New.Edits.edits(), [&](const Edit &Each) {
                 return occurrences().isPastedTwice(Each.Range.getBegin());
               })))
            New.Edits.invalidate();
          return New;
        } else if constexpr (requires { fixFor(Ctx, One); }) {
          return fixFor(Ctx, One);
        } else {
          return {FixKind::Prove};
        }
      },
      Found);
}

Fix FixWriter::write(const rules::SizeVerdict &Found) {
  return std::visit(
      [&](const auto &One) -> Fix {
        if constexpr (requires { Sizes->fixFor(One); }) {
          if (!Sizes)
            Sizes.emplace(Ctx, occurrences());
          return Sizes->fixFor(One);
        } else {
          return {FixKind::Prove};
        }
      },
      Found);
}

Fix FixWriter::write(const rules::ViewVerdict &Found) {
  return std::visit(
      [&](const auto &One) -> Fix {
        if constexpr (requires { fixFor(Ctx, One); })
          return fixFor(Ctx, One);
        else
          return {FixKind::Prove};
      },
      Found);
}

Fix FixWriter::write(const rules::Finding &Found) {
  // The fix for one caller would hide the wrapper's mistake.
  if (Found.OfAllCallers.Wrapper)
    return {FixKind::MendWrapper};
  try {
    return std::visit([&](const auto &OfFamily) { return write(OfFamily); },
                      Found.Facts);
  } catch (lower::InOtherFile) {
    return {FixKind::InOtherFile};
  }
}

Proposal FixWriter::propose(const rules::Cause &Findings) {
  Proposal Offer{.Edits = Ctx.patch()};
  for (const rules::Finding *Each : Findings) {
    const Fix &New = Offer.Fixes.emplace_back(write(*Each));
    Offer.Harmless |= New.Harmless && New.Edits;
  }
  for (Fix &Each : Offer.Fixes) {
    Patch Both = Patch(Offer.Edits).add(Each.Edits);
    if (Each.Edits && Both && Each.Harmless == Offer.Harmless)
      Offer.Edits = std::move(Both);
    else
      Each.Edits = Patch();
  }
  return Offer;
}

} // namespace cuda_tidy::fix
