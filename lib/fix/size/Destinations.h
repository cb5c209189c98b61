// Tells what a value ends up being used for. One that is an offset or a size
// cannot have wrapped in a run that worked; any other may wrap on purpose.

#ifndef CUDA_TIDY_FIX_SIZE_DESTINATIONS_H
#define CUDA_TIDY_FIX_SIZE_DESTINATIONS_H

#include "fix/size/Stores.h"

namespace cuda_tidy::fix {

struct Destinations {
  /// An offset, the size of a buffer, or the bound of such a value.
  bool Extent = false;
  bool Grid = false;
  /// A grid, after a minimum has capped it.
  bool CappedGrid = false;
  bool Compared = false;
  /// It is added to another integer, or subtracted, on the way.
  bool Summed = false;
  /// Its bits are mixed, as those of a hash or a random number are.
  bool Scrambled = false;
  bool Other = false;

  bool isSize() const { return Extent || Grid || CappedGrid; }
  bool isOnlyLaunchShape() const {
    return (Grid || CappedGrid) && !Extent && !Scrambled;
  }
};

Destinations destinationsOf(const FixContext &Ctx, const Stores &Flow,
                            const clang::Expr &Value);
Destinations destinationsOf(const FixContext &Ctx, const Stores &Flow,
                            const clang::ValueDecl &Holder);

/// Whether the bits of a value were mixed on its way here.
bool wasScrambled(const FixContext &Ctx, const Stores &Flow,
                  const clang::Stmt &Value, unsigned Depth = 0);
/// Whether a factor is a constant of the kind that generators and hashes use.
bool isScramblingFactor(const clang::Expr &Factor,
                        const clang::ASTContext &AST);

} // namespace cuda_tidy::fix

#endif
