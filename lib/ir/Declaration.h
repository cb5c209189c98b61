// The variables, fields and functions that code names. A module has one object
// for each, however often it is declared.

#ifndef CUDA_TIDY_IR_DECLARATION_H
#define CUDA_TIDY_IR_DECLARATION_H

#include "ir/Place.h"
#include "ir/Type.h"
#include "llvm/Support/Casting.h"

namespace cuda_tidy::ir {

class Module;
struct Node;

enum class Access : uint8_t { Public, Protected, Private };

struct Declaration {
  enum class Kind : uint8_t {
    Local,
    StaticLocal,
    Parameter,
    Global,
    Field,
    Enumerator,
    /// A name in a template that was not instantiated.
    Unresolved,
    Function
  };

  /// Variables and functions are numbered apart.
  uint32_t Id = 0;
  Kind Is = Kind::Local;
  Access Visibility = Access::Public;
  bool IsLibrary = false;
  /// Other files can name it.
  bool IsExternal = false;
  /// Each file that uses it has its own copy: it is inline, or instantiated.
  bool IsCopied = false;
  /// It, or its body, was linked in from another file's module.
  bool IsImported = false;
  llvm::StringRef Name;
  /// Of a function, field or enumerator, as contracts write it.
  llvm::StringRef QualifiedName;
  /// A function's is that of its result.
  const ir::Type *Type = &NoType;
  /// Of its name, in its definition if there is one. A library's is nowhere.
  Place At;
  /// The class of a field or a method.
  const Class *Parent = nullptr;

  bool isParameter() const { return Is == Kind::Parameter; }
  bool isField() const { return Is == Kind::Field; }
  /// It is declared in a function's body.
  bool isLocal() const { return Is == Kind::Local || Is == Kind::StaticLocal; }
  /// Each call has its own.
  bool isAutomatic() const { return Is == Kind::Local || isParameter(); }
  /// The program has one.
  bool isStatic() const {
    return Is == Kind::Global || Is == Kind::StaticLocal;
  }
  /// Not a field, an enumerator or a function.
  bool isVariable() const { return isAutomatic() || isStatic(); }

  static auto fields(auto &D) {
    return std::tie(D.Is, D.Visibility, D.IsLibrary, D.IsExternal, D.IsCopied,
                    D.Name, D.QualifiedName, D.Type, D.At, D.Parent);
  }
};

/// Any declaration but a function.
struct Variable : Declaration {
  enum class Space : uint8_t { Host, Device, Shared };

  /// The function of a local variable or a parameter.
  const Function *Owner = nullptr;
  /// Among the parameters, or the fields.
  uint32_t Position = 0;
  /// Of a bit-field, else 0.
  uint32_t Bits = 0;
  Space LivesIn = Space::Host;
  /// Its type keeps it from changing.
  bool IsConstant = false;
  /// Code in this module may store to it after its initialisation.
  bool MayChange = false;
  bool IsDefinedHere = false;
  /// A parameter that is one of a pack, whose name says nothing of its use.
  bool IsFromPack = false;
  /// An instance of a variable template, or a member of a class template's.
  bool IsInstantiated = false;
  /// A field or a parameter that has a default.
  bool HasDefault = false;
  /// Of one of the user's variables, but not a parameter's default.
  const Node *Initialiser = nullptr;
  /// The integer that it starts with, if the compiler knows. That of an
  /// unsigned type is kept as its bits.
  std::optional<int64_t> Value;

  static bool classof(const Declaration *Any) {
    return Any->Is != Kind::Function;
  }
  static auto fields(auto &V) {
    return std::tuple_cat(Declaration::fields(V),
                          std::tie(V.Owner, V.Position, V.Bits, V.LivesIn,
                                   V.IsConstant, V.MayChange, V.IsDefinedHere,
                                   V.IsFromPack, V.IsInstantiated, V.HasDefault,
                                   V.Initialiser, V.Value));
  }
};

/// A template gives one for each instantiation.
struct Function : Declaration {
  enum class Role : uint8_t {
    /// Also a static method.
    Free,
    Method,
    Constructor,
    Destructor,
    /// The copy or move assignment of its class.
    Assignment,
    Lambda,
    /// Turns a lambda into a pointer to a function.
    LambdaConversion
  };
  enum class Operator : uint8_t { None, Call, Subscript, Arrow, Assign, Other };

  Function() : Declaration{.Is = Kind::Function} {}

  const Module *In = nullptr;
  Role Acts = Role::Free;
  Operator Overloads = Operator::None;
  /// The type of "this", for a method that has one.
  const ir::Type *This = nullptr;
  std::vector<const Variable *> Parameters;
  /// From whichever declarations give them. The list repeats for each one that
  /// calls a parameter something else.
  std::vector<llvm::StringRef> ParameterNames;
  /// Null unless the user's code defines it here. That of a constructor begins
  /// with the initialisers of its members.
  const Node *Body = nullptr;
  /// The instantiations of a generic lambda.
  std::vector<const Function *> Instances;
  /// The virtual functions of its direct bases that it replaces.
  std::vector<const Function *> Overrides;

  bool IsKernel = false, IsDevice = false, IsHost = false;
  bool IsConstMethod = false, IsVirtual = false, IsVariadic = false;
  bool IsConstexpr = false, IsNoReturn = false, IsDefaulted = false;
  /// Its attributes say that a call changes nothing.
  bool IsPure = false;
  /// A template that stands for itself, with its arguments open.
  bool IsPattern = false;
  /// This file instantiates it for the others, which need not have its body.
  bool IsExplicitInstance = false;
  bool IsPureVirtual = false;
  bool IsMain = false;
  /// A constructor that a library or a derived class may hand arguments on to.
  bool HasUnseenCalls = false;
  /// It ends its object, or only hands on values that others have stored.
  bool StoresNothingNew = false;

  bool isLambda() const { return Acts == Role::Lambda; }
  bool isConstructor() const { return Acts == Role::Constructor; }
  bool runsOnlyOnDevice() const { return IsKernel || (IsDevice && !IsHost); }

  static bool classof(const Declaration *Any) {
    return Any->Is == Kind::Function;
  }
  static auto fields(auto &F) {
    return std::tuple_cat(
        Declaration::fields(F),
        std::tie(F.Acts, F.Overloads, F.This, F.Parameters, F.ParameterNames,
                 F.Body, F.Instances, F.Overrides, F.IsKernel, F.IsDevice,
                 F.IsHost, F.IsConstMethod, F.IsVirtual, F.IsVariadic,
                 F.IsConstexpr, F.IsNoReturn, F.IsDefaulted, F.IsPure,
                 F.IsPattern, F.IsExplicitInstance, F.IsPureVirtual, F.IsMain,
                 F.HasUnseenCalls, F.StoresNothingNew));
  }
};

} // namespace cuda_tidy::ir

#endif
