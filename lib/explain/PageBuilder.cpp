#include "explain/PageBuilder.h"

#include "kb/Check.h"

using namespace llvm;

namespace cuda_tidy::explain {

using Kind = Block::Kind;

void PageBuilder::add(Block New) {
  if (StringRef(New.Text).trim().empty())
    return;
  if (Heading)
    Blocks.push_back(*std::exchange(Heading, std::nullopt));
  Blocks.push_back(std::move(New));
}

void PageBuilder::title(const kb::Localized &Text) {
  add({Kind::Title, Text.in(Language)});
}

void PageBuilder::heading(const kb::Localized &Text) {
  Heading = {Kind::Heading, Text.in(Language)};
}

void PageBuilder::paragraph(const kb::Localized &Text) {
  add({Kind::Paragraph, Text.in(Language)});
}

void PageBuilder::code(StringRef Text, StringRef Syntax) {
  add({.Is = Kind::Code, .Text = Text.str(), .Target = Syntax.str()});
}

void PageBuilder::item(const kb::Localized &Text) {
  add({Kind::Item, Text.in(Language)});
}

void PageBuilder::detail(const kb::Localized &Text) {
  add({.Is = Kind::Paragraph, .Text = Text.in(Language), .Nested = true});
}

void PageBuilder::detailCode(StringRef Text) {
  add({.Is = Kind::Code, .Text = Text.str(), .Nested = true});
}

void PageBuilder::reference(const kb::Entry &Entry) {
  const StringRef File = StringRef(Entry.Id).rsplit('/').second;
  add({.Is = Kind::Item,
       .Text = Entry.Id,
       .Target = Entry.Builtin ? Root + "entries/" + File.str() + ".md" : ""});
}

void PageBuilder::checkReference(StringRef Name) {
  const auto Check = kb::builtinChecks().find(Name);
  if (Check == kb::builtinChecks().end())
    return item({Name.str()});
  add({.Is = Kind::Item,
       .Text = Name.str(),
       .Target = Root + "checks/" + Name.str() + ".md"});
  detail(Check->second.Summary);
}

} // namespace cuda_tidy::explain
