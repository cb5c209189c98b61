// Owns everything that the analysis of one translation unit creates, and knows
// what each symbol stands for.

#ifndef CUDA_TIDY_ANALYSIS_STORE_H
#define CUDA_TIDY_ANALYSIS_STORE_H

#include "analysis/Value.h"
#include "symbolic/Algebra.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace cuda_tidy::analysis {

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
    Pitch
  };

  Role Is = Role::Plain;
  /// It is named after the first variable of the root function that held it,
  /// its origin, or else the expression that first read it.
  const clang::ValueDecl *Variable = nullptr;
  const clang::Expr *Read = nullptr;
  const Tensor *Of = nullptr;
  const Origin *From = nullptr;
  llvm::StringRef Name;
};

class Store {
public:
  Store() = default;
  Store(const Store &) = delete;
  Store &operator=(const Store &) = delete;
  ~Store() {
    for (auto [Thing, Destroy] : Owned)
      Destroy(Thing);
  }

  template <typename T> T *make(T Draft = T()) {
    T *Thing = new (Arena) T(std::move(Draft));
    if constexpr (!std::is_trivially_destructible_v<T>)
      Owned.emplace_back(Thing, [](void *Any) { static_cast<T *>(Any)->~T(); });
    return Thing;
  }

  Term symbol(symbolic::Range Bounds, Knowledge Known, SymbolInfo About = {}) {
    const Term Symbol = Terms.symbol(Bounds, Known);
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

  /// The key of a descriptor's property.
  const void *property(llvm::StringRef Name) { return save(Name).data(); }
  llvm::StringRef save(const llvm::Twine &Text) { return Names.save(Text); }

  symbolic::Algebra Terms;

private:
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 16> Arena;
  llvm::BumpPtrAllocator NameArena;
  llvm::UniqueStringSaver Names{NameArena};
  std::vector<std::pair<void *, void (*)(void *)>> Owned;
  std::vector<SymbolInfo *> Symbols;
};

} // namespace cuda_tidy::analysis

#endif
