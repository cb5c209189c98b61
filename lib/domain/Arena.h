// Owns the values and terms of one trace, and knows what each symbol stands
// for.

#ifndef CUDA_TIDY_DOMAIN_ARENA_H
#define CUDA_TIDY_DOMAIN_ARENA_H

#include "domain/Value.h"
#include "symbolic/Algebra.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace cuda_tidy::domain {

struct SymbolInfo {
  enum class Role {
    Plain,
    /// Read from an array at an index that is not a constant.
    Loaded,
    /// Read from a file or a socket.
    Untrusted,
    /// Converted from text.
    Parsed,
    Counter,
    /// A product or sum gathered by a loop.
    Gathered,
    ThreadIndex,
    BlockIndex,
    BlockSize,
    GridSize,
    Size,
    Stride,
    Total,
    /// What turns a total into the bytes that a tensor spans.
    ElementBytes,
    Layout,
    Pitch,
    /// A count that a function with no body gave.
    Returned,
    /// Converted from a floating-point number.
    Rounded,
    /// The answer to a query for the size of a workspace.
    Workspace
  };

  Role Is = Role::Plain;
  /// It is named after the first variable of the root function that held it,
  /// its origin, or else the expression that first read it.
  const ir::Variable *Variable = nullptr;
  const ir::Node *Read = nullptr;
  const Tensor *Of = nullptr;
  const Origin *From = nullptr;
  llvm::StringRef Name;
  /// The object of whose field it tells only some bits, or whether that is
  /// null.
  const Origin *FlagOf = nullptr;
};

class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena() {
    for (auto [Thing, Destroy] : Owned)
      Destroy(Thing);
  }

  template <typename T> T *make(T Draft = T()) {
    T *Thing = new (Bytes) T(std::move(Draft));
    if constexpr (!std::is_trivially_destructible_v<T>)
      Owned.emplace_back(Thing, [](void *Any) { static_cast<T *>(Any)->~T(); });
    return Thing;
  }
  template <typename T>
  llvm::ArrayRef<T> copy(const llvm::SmallVectorImpl<T> &Items) {
    return llvm::ArrayRef(Items).copy(Bytes);
  }
  llvm::StringRef save(const llvm::Twine &Text) {
    return llvm::StringSaver(Bytes).save(Text);
  }

  Term symbol(symbolic::Range Bounds, Provenance Source,
              SymbolInfo About = {}) {
    const Term Symbol = Terms.symbol(Bounds, Source);
    describe(Symbol.atom()) = About;
    return Symbol;
  }
  SymbolInfo about(const symbolic::Atom *Symbol) const {
    const SymbolInfo *Info =
        Symbol->Id < Symbols.size() ? Symbols[Symbol->Id] : nullptr;
    return Info ? *Info : SymbolInfo();
  }
  SymbolInfo &describe(const symbolic::Atom *Symbol) {
    if (Symbol->Id >= Symbols.size())
      Symbols.resize(Symbol->Id + 1);
    SymbolInfo *&Info = Symbols[Symbol->Id];
    if (!Info)
      Info = make<SymbolInfo>();
    return *Info;
  }

  /// The slot of a descriptor's property.
  Slot property(llvm::StringRef Name) {
    const auto *Found = llvm::find(Properties, Name);
    if (Found == Properties.end())
      Found = &Properties.emplace_back(save(Name));
    return Slot(llvm::to_underlying(Slot::Property) +
                (Found - Properties.begin()));
  }

  size_t bytesTaken() const {
    return Bytes.getBytesAllocated() + Terms.bytesTaken();
  }

  symbolic::Algebra Terms;

private:
  llvm::BumpPtrAllocator Bytes;
  std::vector<std::pair<void *, void (*)(void *)>> Owned;
  std::vector<SymbolInfo *> Symbols;
  llvm::SmallVector<llvm::StringRef, 0> Properties;
};

} // namespace cuda_tidy::domain

#endif
