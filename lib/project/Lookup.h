// What one file can ask of its project: first which files to look in, and then
// what they have.

#ifndef CUDA_TIDY_PROJECT_LOOKUP_H
#define CUDA_TIDY_PROJECT_LOOKUP_H

#include "project/Outline.h"

namespace cuda_tidy::project {

/// A question about a name, as one file of the project sees it. The answer is a
/// list of other source files that could be in one program with that file.
struct Lookup {
  enum class Kind : uint8_t {
    /// Those that could define a function.
    Definers,
    /// The same, if it may lead to a site.
    DefinersWithSites,
    /// The same, if its body may name the field in Subject.
    DefinersNaming,
    /// Those that could name it, themselves or through a header.
    Users,
    /// One of those at most.
    AnyUser,
    /// The users for which no other definition lies nearer than From.
    Callers,
    /// Those that include Header, whatever they name.
    Includers,
  };

  Kind For = Kind::Definers;
  std::string From;
  Word Name = 0;
  /// 0 for any.
  Word Scope = 0;
  uint32_t Parameters = 0;
  Word Subject = 0;
  /// If set, only files that include this one count.
  std::string Header;

  static auto fields(auto &L) {
    return std::tie(L.For, L.From, L.Name, L.Scope, L.Parameters, L.Subject,
                    L.Header);
  }
};

/// What a verdict can wait for, about a function, a field or a global.
enum class Need : uint8_t {
  Body,
  Callers,
  Overriders,
  /// Of a global or a private field.
  Writers,
  /// The functions of any class that may store to a field.
  Stores
};

struct Question {
  Need For = Need::Body;
  /// Of the declaration.
  std::string Key;
  Word Name = 0;

  static auto fields(auto &Q) { return std::tie(Q.For, Q.Key, Q.Name); }
};

} // namespace cuda_tidy::project

#endif
