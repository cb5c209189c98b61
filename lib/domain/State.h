// What the objects hold at one point of the program, and what is known there.

#ifndef CUDA_TIDY_DOMAIN_STATE_H
#define CUDA_TIDY_DOMAIN_STATE_H

#include "domain/PathCondition.h"

namespace cuda_tidy::domain {

/// A sorted vector: each branch copies it, and the newest objects end first.
class Holdings {
public:
  using Entry = std::pair<const Object *, const Value *>;

  const Value *lookup(const Object *Target) const {
    const size_t At = positionOf(Target);
    return holds(At, Target) ? Entries[At].second : nullptr;
  }
  void set(const Object *Target, const Value *New) {
    if (const size_t At = positionOf(Target); holds(At, Target))
      Entries[At].second = New;
    else
      Entries.insert(Entries.begin() + At, {Target, New});
  }
  void erase(const Object *Target) {
    if (const size_t At = positionOf(Target); holds(At, Target))
      Entries.erase(Entries.begin() + At);
  }

  /// In order of creation.
  auto begin() const { return Entries.begin(); }
  auto end() const { return Entries.end(); }
  bool operator==(const Holdings &) const = default;

private:
  size_t positionOf(const Object *Target) const {
    if (Entries.empty() || Entries.back().first->Id < Target->Id)
      return Entries.size();
    return llvm::partition_point(
               Entries,
               [&](const Entry &Each) { return Each.first->Id < Target->Id; }) -
           Entries.begin();
  }
  bool holds(size_t At, const Object *Target) const {
    return At < Entries.size() && Entries[At].first == Target;
  }

  llvm::SmallVector<Entry, 0> Entries;
};

struct State {
  Holdings Contents;
  PathCondition Path;
  bool Reachable = true;
};

} // namespace cuda_tidy::domain

#endif
