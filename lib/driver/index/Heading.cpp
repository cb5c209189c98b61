#include "driver/index/Heading.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// A word or a sign outside of all brackets, with the brackets that follow it.
struct Item {
  StringRef Text;
  bool IsWord;
  size_t End;
  std::optional<unsigned> Arguments = {};
};

/// How much deeper in template arguments a token leads.
int angleOf(StringRef Text) {
  return Text == "<"     ? 1
         : Text == ">"   ? -1
         : Text == ">>"  ? -2
         : Text == ">>>" ? -3
                         : 0;
}

/// Passes over the brackets that open at a position. Gives the number of
/// arguments in them, or nothing if they do not close.
std::optional<unsigned> skipBrackets(ArrayRef<RawToken> Tokens, size_t &At) {
  const bool IsAngled = Tokens[At].Text == "<";
  const size_t First = At;
  int Depth = 0, Angles = 0;
  unsigned Commas = 0;
  for (; At < Tokens.size(); ++At) {
    const StringRef Text = Tokens[At].Text;
    Depth += is_contained({"(", "[", "{"}, Text) -
             is_contained({")", "]", "}"}, Text);
    if (Depth == !IsAngled)
      Angles = std::max(Angles + angleOf(Text), 0);
    Commas += Text == "," && Depth == 1 && Angles == 0;
    if (Depth <= 0 && (!IsAngled || Angles == 0)) {
      const bool IsEmpty =
          At == First + 1 || (At == First + 2 && Tokens[At - 1].Text == "void");
      ++At;
      return IsEmpty ? 0 : Commas + 1;
    }
  }
  return std::nullopt;
}

/// Nothing if the brace stands within brackets.
std::optional<SmallVector<Item>> itemsOf(ArrayRef<RawToken> Tokens) {
  SmallVector<Item> Items;
  for (size_t At = 0; At < Tokens.size();) {
    const StringRef Text = Tokens[At].Text;
    if (!is_contained({"(", "[", "{", "<"}, Text)) {
      Items.push_back({Text, Tokens[At].isWord(), ++At});
      // Its sign or type runs up to its parameters.
      if (Text == "operator")
        for (++At; At < Tokens.size() && Tokens[At].Text != "(";)
          ++At;
      continue;
    }
    const std::optional<unsigned> Count = skipBrackets(Tokens, At);
    if (!Count)
      return std::nullopt;
    if (Text == "(" && !Items.empty() && !Items.back().Arguments)
      Items.back().Arguments = Count;
    else if (Text == "{")
      Items.push_back({"}", false, At});
  }
  return Items;
}

bool mayNameFunction(const Item &Each) {
  return Each.IsWord && Each.Arguments &&
         !is_contained({"__attribute__", "__declspec", "__launch_bounds__",
                        "__align__", "alignas", "decltype", "noexcept",
                        "requires", "throw", "asm", "__asm__"},
                       Each.Text);
}

StringRef lastWordOf(ArrayRef<Item> Items) {
  for (const Item &Each : reverse(Items))
    if (Each.IsWord && !Each.Arguments && Each.Text != "final")
      return Each.Text;
  return "";
}

} // namespace

Heading readHeading(ArrayRef<RawToken> Tokens) {
  using enum Heading::Kind;
  const std::optional<SmallVector<Item>> All = itemsOf(Tokens);
  if (!All || All->empty())
    return {};
  ArrayRef<Item> Items = *All;
  const auto Find = [&](std::initializer_list<StringRef> Words) {
    return find_if(Items,
                   [&](const Item &Each) {
                     return is_contained(Words, Each.Text);
                   }) -
           Items.begin();
  };
  if (const ArrayRef<Item> From = Items.drop_front(Find({"namespace"}));
      !From.empty()) {
    const StringRef Name = lastWordOf(From.drop_front());
    // Its members count as those of the namespace around it.
    if (!Name.empty() && Find({"inline"}) < std::ssize(Items))
      return {Namespace};
    return {Namespace, Name, /*IsInternal=*/Name.empty()};
  }
  if (Items.back().Text.starts_with("\""))
    return {Namespace};

  // A colon begins the bases or the initialisers, unless it ends an access.
  while (Items.size() > Find({"public", "protected", "private"}) + 1UL &&
         Items[Find({"public", "protected", "private"}) + 1].Text == ":")
    Items = Items.drop_front(Find({"public", "protected", "private"}) + 2);
  const ArrayRef<Item> AfterColon = Items.drop_front(Find({":"}));
  Items = Items.drop_back(AfterColon.size());
  if (Find({"="}) < std::ssize(Items))
    return {};

  const Item *Named = nullptr;
  for (const Item &Each : Items)
    if (mayNameFunction(Each))
      Named = &Each;
  // A macro's call may stand before a class.
  const size_t Keyword = Find({"class", "struct", "union"});
  if (Keyword < Items.size() && (!Named || Named < &Items[Keyword]))
    return {Class, lastWordOf(Items.drop_front(Keyword + 1))};
  // In "S() : member{", the brace is the member's.
  if (!Named || (!AfterColon.empty() && AfterColon.back().IsWord &&
                 !AfterColon.back().Arguments))
    return {};

  Heading Found{.Is = Function,
                .Name = Named->Text,
                .IsInternal = Find({"static"}) < std::ssize(Items),
                .Parameters = *Named->Arguments,
                .NameEnd = Named->End};
  if (Named - Items.begin() >= 2 && Named[-1].Text == "::" && Named[-2].IsWord)
    Found.Qualifier = Named[-2].Text;
  return Found;
}

} // namespace cuda_tidy::driver
