// What cuda-tidy knows about APIs: the contents of kb/api/ and of users' files.

#ifndef CUDA_TIDY_KB_CONTRACTS_H
#define CUDA_TIDY_KB_CONTRACTS_H

#include "kb/Formula.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"
#include <map>
#include <memory>
#include <optional>

namespace cuda_tidy::kb {

struct YamlNode;

/// Glob patterns over qualified names, which have no template arguments and no
/// inline namespaces.
class NameSet {
public:
  llvm::Error add(llvm::StringRef Pattern);
  bool contains(llvm::StringRef Name) const;
  auto patterns() const {
    return llvm::map_range(Patterns, [](const auto &Each) {
      return llvm::StringRef(*Each.first);
    });
  }

private:
  // A GlobPattern refers to the text that it was made from.
  std::vector<std::pair<std::shared_ptr<std::string>, llvm::GlobPattern>>
      Patterns;
};

/// A matrix or vector argument of a BLAS routine. A vector is a matrix of one
/// row, whose leading dimension is its increment.
struct Operand {
  std::string Name;
  bool IsVector = false;
  bool Written = false;
  /// The leading dimension may be 0, to repeat one column or element.
  bool MayRepeat = false;
  Formula LeadingDim;
  Formula Rows, Columns;
  /// The flag under which rows and columns trade places in storage.
  std::string TransposedBy;
  /// The same, as a condition.
  std::optional<Formula> Transposed;
  /// The operand is validated only if this holds.
  std::optional<Formula> When;
  /// Its memory is touched only if this holds.
  std::optional<Formula> UsedWhen;
  std::optional<Formula> Stride;
  /// The element type, as a cudaDataType, or its size; else the pointer's.
  std::optional<Formula> DataType, ElementBytes;
  /// For a workspace: what turns the routine's name into that of its query.
  std::string SizedBy;
};

struct Requirement {
  Formula Condition;
  std::string Meaning;
};

/// How a call for column-major data is rewritten for row-major data.
struct RowMajorForm {
  std::vector<std::pair<std::string, std::string>> Swapped;
  std::vector<std::string> Flipped;
};

struct Routine {
  std::string Family;
  /// "file:line" of the contract.
  std::string Place;
  NameSet Names;
  /// If set, the parameters by position, whatever a declaration calls them.
  std::vector<std::string> Parameters;
  /// Its matrices are stored row by row if this holds.
  std::optional<Formula> RowMajorWhen;
  std::vector<Formula> Sizes;
  std::optional<Formula> Batch;
  /// With this many groups, each size is an array with one entry per group.
  std::string Groups;
  std::vector<Operand> Operands;
  std::vector<Requirement> Requirements;
  std::optional<RowMajorForm> RowMajor;
  /// Parameters that some members of the family lack.
  std::vector<std::string> Optional;
  /// The id of the entry that warnings cite in place of their own, if any.
  std::string Entry;

  /// Visits each parameter or "parameter.property" that the contract names.
  void forEachName(llvm::function_ref<void(llvm::StringRef)> Visit) const;
};

enum class Effect {
#define EFFECT(Group, Enumerator, Name, Roles) Enumerator,
#include "kb/Effects.def"
};

/// The contract of a function or field that is not a BLAS routine.
struct Function {
  std::string Place;
  NameSet Names;
  Effect Does = Effect::Nothing;
  /// The roles of the arguments in order, the object of a method first.
  std::vector<std::string> Positions;
  /// The parameter that plays a role. Otherwise a role goes to the parameter
  /// of its own name, and "self" to the first argument.
  std::map<std::string, std::string, std::less<>> Roles;
  /// The values of roles, or of a descriptor's properties, that no argument
  /// gives.
  std::map<std::string, int64_t, std::less<>> Constants;
};

struct TensorType {
  NameSet Names;
  /// For a class template, one of its arguments must be among these.
  std::optional<NameSet> TemplateArgument;
  std::optional<int64_t> Rank;
  bool InnermostFirst = false;
  bool ByteStrides = false;
  bool UnitInnerStride = false;
  /// No contract tells of a way in which it could have gaps.
  bool AlwaysDense = false;
  /// Its contract says so, whatever its members can tell.
  bool IsStatedDense = false;
  bool AlwaysGapless = false;
  // The library's conventions, which the view rules take on trust.
  /// Code that passes only some strides relies on callers for the others.
  bool DenseRowsByConvention = false;
  /// From rank 3 on, an outer dimension whose size is never read has one entry.
  bool UnreadOuterSizesAreOne = false;
  /// A copy whose length is not counted in elements takes the gaps along.
  bool CopiesIncludeGaps = false;
  /// An element may be a block of values, as in a quantised tensor.
  bool BlockElements = false;
  /// Source text for fixes, by purpose. In it "{0}" is the tensor, "{0.}" the
  /// tensor ready for a member's name, and "{&0}" its address.
  std::map<std::string, std::string, std::less<>> Spellings;

  llvm::StringRef spelling(llvm::StringRef Purpose) const;
};

struct Dtype {
  int64_t Bytes = 0;
  bool IsFloating = false;
  bool IsComplex = false;

  bool operator==(const Dtype &) const = default;
};

/// A descriptor's attribute, by the name of its enumerator.
struct Attribute {
  std::string Property;
  int64_t Bytes = 0;
};

/// Which parameter a library means by "parameter number N" in its errors.
struct Numbering {
  std::string Place;
  /// As the library prints them, in lower case and without spaces.
  NameSet Names;
  /// The name of a function whose contract has the rules.
  std::string Routine;
  /// From number 1 on. A number that means nothing is "_".
  std::vector<std::string> Parameters;
};

/// The values that a team supports for some parameters, fields or globals.
struct StatedRange {
  /// Each is matched alone, and behind the name of its function or class.
  NameSet Names;
  std::optional<int64_t> Least, Most;
};

class Contracts {
public:
  /// The contracts of kb/api/.
  static const Contracts &builtin();

  /// Adds a contract file. What it says of a name overrides earlier files.
  llvm::Error addFile(llvm::StringRef File, llvm::StringRef Text);
  /// The same, for a parsed file. Its entries are left to the caller.
  llvm::Error addDocument(llvm::StringRef File, const YamlNode &Root);

  /// Decides which tensor types are always dense, after a file has added the
  /// functions from First on, and so many types.
  void noteGaps(size_t First, size_t NewTypes);

  /// The routines of this name, latest first. There are several where APIs
  /// share a name but not their parameters.
  std::vector<const Routine *> routines(llvm::StringRef Name) const;
  const Function *function(llvm::StringRef Name) const;
  const TensorType *tensorType(llvm::StringRef Name) const;
  /// For a class with these template arguments.
  const TensorType *tensorType(llvm::StringRef Name,
                               llvm::ArrayRef<llvm::StringRef> Arguments) const;

  /// The position of the parameter that contracts call Name. Case and leading
  /// underscores do not count, and other known spellings are tried.
  std::optional<unsigned>
  findParameter(llvm::StringRef Name,
                llvm::ArrayRef<llvm::StringRef> Parameters) const;
  /// The first parameter that the routine needs and this signature lacks.
  std::optional<std::string>
  missingParameter(const Routine &Contract,
                   llvm::ArrayRef<llvm::StringRef> Parameters) const;

  /// Whether the header that is found as Written, in the folder Searched, is a
  /// library's.
  /// A project may have a folder of the same name.
  bool isLibraryHeader(llvm::StringRef Searched, llvm::StringRef Written) const;

  std::vector<Routine> Routines;
  std::vector<Function> Functions;
  std::vector<TensorType> TensorTypes;
  std::vector<Numbering> Numberings;
  Definitions Defined;
  llvm::StringMap<std::vector<std::string>> ParameterSpellings;
  llvm::StringMap<Attribute> Attributes;
  /// Bytes per element, by the value of a cudaDataType.
  std::map<int64_t, int64_t> DataTypeBytes;
  /// The same for a tensor's dtype, by the qualified name of its enumerator.
  llvm::StringMap<Dtype> Dtypes;
  /// Each transposition flag and its opposite, as written in source.
  llvm::StringMap<std::string> OppositeFlags;
  /// What a function returns to refuse its arguments, by its return type.
  llvm::StringMap<std::string> FailureValues;
  /// Macros that take a condition and a message, and fail if it is false.
  std::vector<std::string> CheckMacros;
  /// Folders, as written in #include, whose headers are library code.
  std::vector<std::string> LibraryHeaders;
  /// For such a folder, files of which the library's own has at least one.
  llvm::StringMap<std::vector<std::string>> Landmarks;
  /// The ends of the names of headers that a tool generates.
  std::vector<std::string> GeneratedHeaders;
  /// Names, or words of names, of functions that check their arguments.
  NameSet CheckingNames;
  /// First words of the names of functions that check nothing.
  NameSet NeverCheckingNames;
  /// Types whose fields are limits of the hardware, and so never extents.
  NameSet HardwareTypes;
  /// Of those that match a name, the last counts.
  std::vector<StatedRange> Limits;
  /// In bytes.
  std::optional<int64_t> LargestBuffer;
};

} // namespace cuda_tidy::kb

#endif
