// Learns from a class's own code how its data is laid out: which field is the
// pitch of its pointer, and which are the extents. No name counts.

#ifndef CUDA_TIDY_RULES_OBJECTS_LAYOUTS_H
#define CUDA_TIDY_RULES_OBJECTS_LAYOUTS_H

#include "domain/Trace.h"
#include <map>

namespace cuda_tidy::rules {

class CallModel;
class RuleContext;
struct MatrixOperand;

/// The fields of one object that describe its data; null where none is known.
struct ObjectShape {
  struct Side : domain::OwningObject::Integer {
    const ir::Node *Evidence;
  };

  /// Height lines of Width elements lie Pitch apart. In a dense matrix the
  /// pitch is the width.
  std::optional<Side> Pitch, Width, Height;
  /// All its elements, in a class that has no pitch.
  std::optional<Side> Length;
  bool PitchInBytes = false;
  /// The class's own allocation pads its rows.
  bool IsAllocatedPadded = false;
};

/// A note on the code from which a field was learnt to be a pitch, or else an
/// extent.
struct LayoutShown {
  domain::Scalar Field;
  bool IsPitch = true;
};

class Layouts {
public:
  /// What all code but the operand itself says of the object that it is in.
  ObjectShape shapeOf(const CallModel &Model, const MatrixOperand &Matrix);
  /// What all code but the use's own kernel says of its object.
  ObjectShape shapeOf(RuleContext &Ctx, const domain::FlatUse &Use);

private:
  /// The same for all instantiations of a template.
  using FieldId =
      std::tuple<ir::Place, llvm::StringRef, std::optional<unsigned>>;
  static FieldId idOf(domain::Scalar Field) {
    return {Field->At.inFile(), Field->Name, Field.Element};
  }
  static FieldId idOf(const ir::Variable &Field) { return idOf({&Field, {}}); }

  struct Vote {
    FieldId Field;
    const ir::Node *Evidence;
    /// It is a BLAS call's, or an outweighed kernel's, and may be the mistake.
    bool IsUse = false;
    /// For a pitch, the bytes that it counts; 0 for elements.
    int64_t Unit = 0;
    /// For an extent, the template arguments of the class that it was seen in.
    /// One of them may decide between rows and columns.
    llvm::ArrayRef<llvm::StringRef> Variant = {};
  };
  struct Votes {
    std::vector<Vote> Pitch, Width, Height, Length;
    /// Its code steps by both elements of an array.
    std::vector<Vote> Strides;
    /// Its code steps by two fields, as that of a volume does.
    bool IsNoMatrix = false;
    /// A flag of the object decides how it steps, and so which side is which.
    bool HasEitherOrder = false;
    /// An allocation shows its pitch, which outweighs how any kernel steps.
    bool IsAllocatedPadded = false;
    bool IsSurveyed = false;
  };

  /// Whether a vote is that of the use which is being judged.
  using Exclusion = llvm::function_ref<bool(const Vote &)>;

  static const Vote *winner(llvm::ArrayRef<Vote> All, Exclusion IsJudged);
  ObjectShape shapeOf(RuleContext &Ctx, const domain::OwningObject &Of,
                      symbolic::Integer ElementBytes, Exclusion IsJudged);
  static ObjectShape shapeOfStrided(const CallModel &Model,
                                    const MatrixOperand &Matrix,
                                    const Vote &Strides);
  void learnFromCalls(RuleContext &Ctx);
  void learnFromOperand(const CallModel &Model, const MatrixOperand &Matrix,
                        const ir::Node &Written);
  void learnFromClass(RuleContext &Ctx, const ir::Variable &Data);
  void learnFromStep(const domain::FunctionTrace &In,
                     const domain::LayoutUse &Step);
  void learnFromAllocation(const domain::LayoutUse &Left);

  std::map<FieldId, Votes> ByData;
  /// The functions that name each field.
  std::map<FieldId, llvm::SmallSetVector<const ir::Function *, 4>> Users;
  enum class Phase { Unstarted, Learning, Ready } Now = Phase::Unstarted;
};

} // namespace cuda_tidy::rules

#endif
