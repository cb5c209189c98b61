// Reads the contract format, which docs/contracts.md describes.

#include "kb/Contracts.h"
#include "kb/NearNames.h"
#include "kb/YamlReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

struct EffectInfo {
  Effect Does;
  StringLiteral Name;
  StringLiteral Roles;
};

constexpr EffectInfo Effects[] = {
#define EFFECT(Enumerator, Name, Roles) {Effect::Enumerator, Name, Roles},
#include "kb/Effects.def"
};

class ContractReader : public YamlReader {
public:
  ContractReader(StringRef File, Contracts &Into)
      : YamlReader(File), Into(Into) {}

  void read(const YamlNode &Root) {
    expectVersion(Root);
    expectKeys(Root, {"version"},
               {"definitions", "parameter_spellings", "routines", "functions",
                "tensors", "attributes", "data_type_bytes", "opposite_flags",
                "failure_values", "check_macros", "library_headers",
                "hardware_types", "optional", "entries", "$schema"});
    readTables(Root);
    for (const YamlNode &Node : list(Root["routines"]))
      Into.Routines.push_back(routine(Node, texts(Root["optional"])));
    for (const YamlNode &Node : list(Root["functions"]))
      Into.Functions.push_back(function(Node));
    for (const YamlNode &Node : list(Root["tensors"]))
      Into.TensorTypes.push_back(tensorType(Node));
  }

private:
  void readTables(const YamlNode &Root) {
    for (const YamlNode &Node : map(Root["definitions"]))
      Into.Defined[Node.Key] = formula(Node);
    for (const YamlNode &Node : map(Root["parameter_spellings"]))
      append_range(Into.ParameterSpellings[Node.Key], texts(Node));
    for (const YamlNode &Node : map(Root["attributes"])) {
      expectKeys(Node, {"property", "bytes"});
      Into.Attributes[Node.Key] = {text(Node["property"]),
                                   integer(Node["bytes"])};
    }
    for (const YamlNode &Node : list(Root["data_type_bytes"])) {
      expectKeys(Node, {"bytes", "values"});
      for (const YamlNode &Value : list(Node["values"]))
        Into.DataTypeBytes[integer(Value)] = integer(Node["bytes"]);
    }
    for (const YamlNode &Node : map(Root["opposite_flags"]))
      Into.OppositeFlags[Node.Key] = text(Node);
    for (const YamlNode &Node : map(Root["failure_values"]))
      Into.FailureValues[Node.Key] = text(Node);
    append_range(Into.CheckMacros, texts(Root["check_macros"]));
    append_range(Into.LibraryHeaders, texts(Root["library_headers"]));
    addNames(Root["hardware_types"], Into.HardwareTypes);
  }

  void addNames(const YamlNode &Node, NameSet &Names) {
    for (const std::string &Pattern : texts(Node))
      if (Error Fault = Names.add(Pattern))
        fail(Node,
             "bad pattern '" + Pattern + "': " + toString(std::move(Fault)));
  }

  Formula formula(const YamlNode &Node, StringRef Text) {
    Expected<Formula> Parsed = parseFormula(Text, Into.Defined);
    if (Parsed)
      return std::move(*Parsed);
    fail(Node, toString(Parsed.takeError()));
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
      expectKeys(Node, {"inc", "length"}, Optional);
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

  Routine routine(const YamlNode &Node, std::vector<std::string> Optional) {
    expectKeys(Node, {"family", "names", "sizes"},
               {"batch", "groups", "matrices", "vectors", "requires",
                "row_major", "optional", "entry"});
    Routine Result{.Family = text(Node["family"]), .Place = placeOf(Node)};
    addNames(Node["names"], Result.Names);
    for (const YamlNode &Size : list(Node["sizes"]))
      Result.Sizes.push_back(formula(Size));
    Result.Batch = optionalFormula(Node["batch"]);
    Result.Groups = text(Node["groups"]);
    for (const YamlNode &Matrix : map(Node["matrices"]))
      Result.Operands.push_back(operand(Matrix, /*IsVector=*/false));
    for (const YamlNode &Vector : map(Node["vectors"]))
      Result.Operands.push_back(operand(Vector, /*IsVector=*/true));
    for (const YamlNode &Item : map(Node["requires"]))
      Result.Requirements.push_back({formula(Item), Item.Key});
    if (!Node["row_major"].isNull())
      Result.RowMajor = rowMajorForm(Node["row_major"]);
    Result.Entry = text(Node["entry"]);
    Result.Optional = std::move(Optional);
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
      fail(Node["effect"], "unknown effect '" + Name + "'");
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
                "unit_inner_stride", "spellings"});
    TensorType Result;
    addNames(Node["names"], Result.Names);
    if (!Node["template_argument"].isNull())
      addNames(Node["template_argument"], Result.TemplateArgument.emplace());
    if (!Node["rank"].isNull())
      Result.Rank = integer(Node["rank"]);
    Result.InnermostFirst = flag(Node["innermost_first"]);
    Result.ByteStrides = flag(Node["byte_strides"]);
    Result.UnitInnerStride = flag(Node["unit_inner_stride"]);
    expectKeys(Node["spellings"], {},
               {"is_dense", "dense_copy", "copy_back", "dense_format",
                "dense_options", "size", "total", "check"});
    for (const YamlNode &Item : map(Node["spellings"]))
      Result.Spellings[Item.Key] = text(Item);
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
