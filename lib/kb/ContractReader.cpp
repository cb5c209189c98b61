// Reads the contract format, which docs/contracts.md describes.

#include "kb/ByteSize.h"
#include "kb/Contracts.h"
#include "kb/NearNames.h"
#include "kb/Pattern.h"
#include "kb/YamlReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

constexpr size_t MaxNameLength = 512;
constexpr int64_t MaxRank = 64, MaxBytes = 1024;

/// How many names the braces of a glob pattern stand for.
size_t alternativesIn(StringRef Pattern) {
  size_t Count = 1;
  for (const StringRef Braces : drop_begin(split(Pattern, '{')))
    Count = SaturatingMultiply(Count, Braces.count(',') + 1);
  return Count;
}

struct EffectInfo {
  Effect Does;
  StringLiteral Name;
  StringLiteral Roles;
};

constexpr EffectInfo Effects[] = {
#define EFFECT(Group, Enumerator, Name, Roles)                                 \
  {Effect::Enumerator, Name, Roles},
#include "kb/Effects.def"
};

class ContractReader : public YamlReader {
public:
  ContractReader(StringRef File, Contracts &Into)
      : YamlReader(File), Into(Into) {}

  void read(const YamlNode &Root) {
    expectVersion(Root);
    expectKeys(Root, {"version"}, {"definitions",       "parameter_spellings",
                                   "routines",          "functions",
                                   "tensors",           "attributes",
                                   "data_type_bytes",   "dtype_bytes",
                                   "opposite_flags",    "failure_values",
                                   "check_macros",      "library_headers",
                                   "library_landmarks", "generated_headers",
                                   "checking_names",    "never_checking_names",
                                   "hardware_types",    "optional",
                                   "entries",           "$schema",
                                   "parameter_numbers", "limits",
                                   "largest_buffer"});
    text(Root["$schema"]);
    readDefinitions(map(Root["definitions"]));
    readTables(Root);
    readLimits(Root);
    const std::vector<std::string> Optional = texts(Root["optional"]);
    for (const YamlNode &Node : list(Root["routines"]))
      Into.Routines.push_back(routine(Node, Optional));
    const size_t FirstFunction = Into.Functions.size();
    for (const YamlNode &Node : list(Root["functions"]))
      Into.Functions.push_back(function(Node));
    for (const YamlNode &Node : list(Root["tensors"]))
      Into.TensorTypes.push_back(tensorType(Node));
    Into.noteGaps(FirstFunction, list(Root["tensors"]).size());
    for (const YamlNode &Node : list(Root["parameter_numbers"]))
      Into.Numberings.push_back(numbering(Node));
  }

private:
  int64_t positive(const YamlNode &Node, int64_t Most) {
    const int64_t Value = integer(Node);
    if (Value < 1 || Value > Most)
      fail(Node, "'" + Node.Key + "' must be from 1 to " + Twine(Most));
    return Value;
  }

  /// A definition may use another of the file, whatever the order of the keys.
  void readDefinitions(ArrayRef<YamlNode> Nodes) {
    SmallVector<const YamlNode *> Waiting(make_pointer_range(Nodes));
    for (const YamlNode &Node : Nodes)
      Into.Defined.erase(Node.Key);
    const auto Define = [&](const YamlNode *Node) {
      if (!spend(*Node, 1 + Node->Text.size()) ||
          errorToBool(parseFormula(text(*Node), Into.Defined).takeError()))
        return false;
      Formula Defined = formula(*Node);
      Into.Defined[Node->Key] = std::move(Defined);
      return true;
    };
    for (size_t Before = 0; Before != Waiting.size();) {
      Before = Waiting.size();
      erase_if(Waiting, Define);
    }
    for (const YamlNode *Faulty : Waiting)
      formula(*Faulty);
  }

  void readTables(const YamlNode &Root) {
    for (const YamlNode &Node : map(Root["parameter_spellings"]))
      append_range(Into.ParameterSpellings[Node.Key], texts(Node));
    for (const YamlNode &Node : map(Root["attributes"])) {
      expectKeys(Node, {"property", "bytes"});
      Into.Attributes[Node.Key] = {text(Node["property"]),
                                   positive(Node["bytes"], MaxBytes)};
    }
    for (const YamlNode &Node : list(Root["data_type_bytes"])) {
      expectKeys(Node, {"bytes", "values"});
      const int64_t Bytes = positive(Node["bytes"], MaxBytes);
      for (const YamlNode &Value : list(Node["values"]))
        Into.DataTypeBytes[integer(Value)] = Bytes;
    }
    for (const YamlNode &Node : list(Root["dtype_bytes"])) {
      expectKeys(Node, {"enum", "bytes", "names"}, {"floating", "complex"});
      const int64_t Bytes = positive(Node["bytes"], MaxBytes);
      for (const std::string &Name : texts(Node["names"]))
        if (spend(Node, 1))
          Into.Dtypes[text(Node["enum"]) + "::" + Name] = {
              Bytes, flag(Node["floating"]), flag(Node["complex"])};
    }
    for (const YamlNode &Node : map(Root["opposite_flags"]))
      Into.OppositeFlags[Node.Key] = text(Node);
    for (const YamlNode &Node : map(Root["failure_values"]))
      Into.FailureValues[Node.Key] = text(Node);
    append_range(Into.CheckMacros, texts(Root["check_macros"]));
    append_range(Into.LibraryHeaders, texts(Root["library_headers"]));
    append_range(Into.GeneratedHeaders, texts(Root["generated_headers"]));
    for (const YamlNode &Node : map(Root["library_landmarks"]))
      Into.Landmarks[Node.Key] = texts(Node);
    addNames(Root["checking_names"], Into.CheckingNames);
    addNames(Root["never_checking_names"], Into.NeverCheckingNames);
    addNames(Root["hardware_types"], Into.HardwareTypes);
  }

  void readLimits(const YamlNode &Root) {
    for (const YamlNode &Node : list(Root["limits"])) {
      expectKeys(Node, {"names"}, {"min", "max"});
      StatedRange &New = Into.Limits.emplace_back();
      addNames(Node["names"], New.Names);
      if (!Node["min"].isNull())
        New.Least = integer(Node["min"]);
      if (!Node["max"].isNull())
        New.Most = integer(Node["max"]);
      if (!New.Least && !New.Most)
        fail(Node, "a limit needs 'min' or 'max'");
      else if (New.Least && New.Most && *New.Least > *New.Most)
        fail(Node["min"], "'min' is above 'max'");
    }
    if (const YamlNode &Size = Root["largest_buffer"]; !Size.isNull()) {
      Into.LargestBuffer = parseByteSize(text(Size));
      if (!Into.LargestBuffer)
        fail(Size,
             "'largest_buffer' must be a size such as '8 GiB' or '500 MB'");
    }
  }

  void addName(const YamlNode &Node, StringRef Pattern, NameSet &Names) {
    if (Pattern.empty() || Pattern.size() > MaxNameLength)
      fail(Node,
           "a name must have 1 to " + Twine(MaxNameLength) + " characters");
    if (!spend(Node, alternativesIn(Pattern)))
      return;
    if (Error Fault = Names.add(Pattern))
      fail(Node,
           "bad pattern '" + Pattern + "': " + toString(std::move(Fault)));
  }

  void addNames(const YamlNode &Node, NameSet &Names) {
    for (const YamlNode &Name : oneOrMany(Node))
      addName(Name, text(Name), Names);
  }

  Formula formula(const YamlNode &Node, StringRef Text) {
    if (failed())
      return {};
    Expected<Formula> Parsed = parseFormula(Text, Into.Defined);
    if (!Parsed)
      fail(Node, toString(Parsed.takeError()));
    else if (spend(Node, Parsed->terms()))
      return std::move(*Parsed);
    return {};
  }

  Formula formula(const YamlNode &Node) { return formula(Node, text(Node)); }

  std::optional<Formula> optionalFormula(const YamlNode &Node) {
    if (Node.isNull())
      return std::nullopt;
    return formula(Node);
  }

  std::pair<const YamlNode *, const YamlNode *> pair(const YamlNode &Node) {
    const ArrayRef<YamlNode> Items = list(Node);
    if (Items.size() == 2)
      return {&Items[0], &Items[1]};
    fail(Node, "expected a list of two");
    return {&Node, &Node};
  }

  Operand operand(const YamlNode &Node, bool IsVector) {
    Operand Result{.Name = Node.Key, .IsVector = IsVector};
    SmallVector<StringRef> Optional{"written",      "may_repeat", "when",
                                    "used_when",    "stride",     "type",
                                    "element_bytes"};
    if (IsVector) {
      Optional.push_back("sized_by");
      expectKeys(Node, {"inc", "length"}, Optional);
      Result.SizedBy = text(Node["sized_by"]);
      Result.LeadingDim = formula(Node["inc"]);
      Result.Rows.Number = 1;
      Result.Columns = formula(Node["length"]);
    } else {
      Optional.append({"transposed_by", "transposed_when"});
      expectKeys(Node, {"ld", "shape"}, Optional);
      Result.LeadingDim = formula(Node["ld"]);
      const auto [Rows, Columns] = pair(Node["shape"]);
      Result.Rows = formula(*Rows);
      Result.Columns = formula(*Columns);
    }
    Result.TransposedBy = text(Node["transposed_by"]);
    Result.Transposed =
        Result.TransposedBy.empty()
            ? optionalFormula(Node["transposed_when"])
            : formula(Node, "!plain(" + Result.TransposedBy + ")");
    Result.Written = flag(Node["written"]);
    Result.MayRepeat = flag(Node["may_repeat"]);
    Result.When = optionalFormula(Node["when"]);
    Result.UsedWhen = optionalFormula(Node["used_when"]);
    Result.Stride = optionalFormula(Node["stride"]);
    Result.DataType = optionalFormula(Node["type"]);
    Result.ElementBytes = optionalFormula(Node["element_bytes"]);
    return Result;
  }

  RowMajorForm rowMajorForm(const YamlNode &Node) {
    expectKeys(Node, {"swap"}, {"flip"});
    RowMajorForm Form{.Flipped = texts(Node["flip"])};
    for (const YamlNode &Item : list(Node["swap"])) {
      const auto [First, Second] = pair(Item);
      Form.Swapped.emplace_back(text(*First), text(*Second));
    }
    return Form;
  }

  /// The rules of the latest family of that name.
  Routine rulesOf(const YamlNode &Family) {
    const std::string Name = text(Family);
    for (const Routine &Each : reverse(Into.Routines))
      if (Each.Family == Name) {
        size_t Terms = Each.Optional.size();
        Each.forEachName([&](StringRef) { ++Terms; });
        return spend(Family, Terms) ? Each : Routine();
      }
    fail(Family, "no family '" + Name + "' comes before this one");
    return {};
  }

  Routine routine(const YamlNode &Node, ArrayRef<std::string> Optional) {
    const bool IsLike = !Node["like"].isNull();
    expectKeys(Node, {"family", "names", IsLike ? "like" : "sizes"},
               {"sizes", "batch", "groups", "matrices", "vectors", "requires",
                "row_major", "row_major_when", "parameters", "optional",
                "entry"});
    Routine Result = IsLike ? rulesOf(Node["like"]) : Routine();
    Result.Family = text(Node["family"]);
    Result.Place = placeOf(Node);
    Result.Names = {};
    addNames(Node["names"], Result.Names);
    Result.Parameters = texts(Node["parameters"]);
    Result.RowMajorWhen = optionalFormula(Node["row_major_when"]);
    for (const YamlNode &Size : list(Node["sizes"]))
      Result.Sizes.push_back(formula(Size));
    if (!Node["batch"].isNull())
      Result.Batch = formula(Node["batch"]);
    if (!Node["groups"].isNull())
      Result.Groups = text(Node["groups"]);
    for (const YamlNode &Matrix : map(Node["matrices"]))
      Result.Operands.push_back(operand(Matrix, /*IsVector=*/false));
    for (const YamlNode &Vector : map(Node["vectors"]))
      Result.Operands.push_back(operand(Vector, /*IsVector=*/true));
    for (const YamlNode &Item : map(Node["requires"]))
      Result.Requirements.push_back({formula(Item), Item.Key});
    if (!Node["row_major"].isNull())
      Result.RowMajor = rowMajorForm(Node["row_major"]);
    if (!Node["entry"].isNull())
      Result.Entry = text(Node["entry"]);
    if (spend(Node, Optional.size()))
      append_range(Result.Optional, Optional);
    append_range(Result.Optional, texts(Node["optional"]));
    return Result;
  }

  Function function(const YamlNode &Node) {
    expectKeys(Node, {"names", "effect"}, {"arguments", "roles", "constants"});
    Function Result{.Place = placeOf(Node)};
    addNames(Node["names"], Result.Names);
    const std::string Name = text(Node["effect"]);
    const EffectInfo *Info = find_if(
        Effects, [&](const EffectInfo &Known) { return Known.Name == Name; });
    if (Info == std::end(Effects)) {
      if (!failed())
        fail(Node["effect"],
             "unknown effect '" + Name + "'" +
                 suggestion(Name,
                            to_vector_of<StringRef>(map_range(
                                Effects, std::mem_fn(&EffectInfo::Name)))));
      return Result;
    }
    Result.Does = Info->Does;
    const auto ExpectRole = [&](const YamlNode &At, StringRef Role) {
      // A descriptor's roles are its properties, which the contract invents.
      if (Role != "_" && Info->Does != Effect::NewDescriptor &&
          !is_contained(split(Info->Roles, ' '), Role))
        fail(At, "effect '" + Name + "' has no role '" + Role +
                     "'; its roles are: " + Info->Roles);
    };
    Result.Positions = texts(Node["arguments"]);
    for (const std::string &Role : Result.Positions)
      ExpectRole(Node["arguments"], Role);
    for (const YamlNode &Role : map(Node["roles"])) {
      ExpectRole(Role, Role.Key);
      Result.Roles[Role.Key] = text(Role);
    }
    for (const YamlNode &Role : map(Node["constants"])) {
      ExpectRole(Role, Role.Key);
      Result.Constants[Role.Key] = integer(Role);
    }
    return Result;
  }

  TensorType tensorType(const YamlNode &Node) {
    expectKeys(Node, {"names"},
               {"template_argument", "rank", "innermost_first", "byte_strides",
                "unit_inner_stride", "dense_rows_by_convention",
                "unread_outer_sizes_are_one", "copies_include_gaps",
                "block_elements", "dense", "gapless", "spellings"});
    TensorType Result;
    addNames(Node["names"], Result.Names);
    if (!Node["template_argument"].isNull())
      addNames(Node["template_argument"], Result.TemplateArgument.emplace());
    if (!Node["rank"].isNull())
      Result.Rank = positive(Node["rank"], MaxRank);
    Result.InnermostFirst = flag(Node["innermost_first"]);
    Result.ByteStrides = flag(Node["byte_strides"]);
    Result.UnitInnerStride = flag(Node["unit_inner_stride"]);
    Result.IsStatedDense = flag(Node["dense"]);
    Result.AlwaysGapless = flag(Node["gapless"]);
    // In version 1 of the format, byte strides imply each convention that a
    // contract does not mention.
    const auto FlagOr = [&](const YamlNode &Flag, bool Default) {
      return Flag.isNull() ? Default : flag(Flag);
    };
    Result.DenseRowsByConvention =
        FlagOr(Node["dense_rows_by_convention"], Result.ByteStrides);
    Result.UnreadOuterSizesAreOne =
        FlagOr(Node["unread_outer_sizes_are_one"], Result.ByteStrides);
    Result.CopiesIncludeGaps =
        FlagOr(Node["copies_include_gaps"],
               Result.ByteStrides && !Result.UnitInnerStride);
    Result.BlockElements = FlagOr(Node["block_elements"], Result.ByteStrides);
    expectKeys(Node["spellings"], {},
               {"is_dense", "dense_copy", "copy_back", "dense_format",
                "is_channels_last", "rank", "size", "stride", "total",
                "element_bytes", "check"});
    for (const YamlNode &Item : Node["spellings"].Children)
      if (!Item.isNull())
        Result.Spellings[Item.Key] = text(Item);
    return Result;
  }

  Numbering numbering(const YamlNode &Node) {
    expectKeys(Node, {"names", "routine", "parameters"});
    Numbering Result{.Place = placeOf(Node),
                     .Routine = text(Node["routine"]),
                     .Parameters = texts(Node["parameters"])};
    for (const YamlNode &Name : oneOrMany(Node["names"])) {
      std::string Folded;
      appendFolded(text(Name), Folded);
      addName(Name, Folded, Result.Names);
    }
    return Result;
  }

  Contracts &Into;
};

} // namespace

Error Contracts::addFile(StringRef File, StringRef Text) {
  Expected<YamlNode> Root = parseYaml(File, Text);
  if (!Root)
    return Root.takeError();
  return addDocument(File, *Root);
}

Error Contracts::addDocument(StringRef File, const YamlNode &Root) {
  ContractReader Reader(File, *this);
  Reader.read(Root);
  return Reader.takeError();
}

} // namespace cuda_tidy::kb
