// The parts of the HTML report that are the same for every run.

#ifndef CUDA_TIDY_DRIVER_REPORT_HTMLASSETS_H
#define CUDA_TIDY_DRIVER_REPORT_HTMLASSETS_H

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver::html {

/// The policy forbids the page to load anything.
constexpr llvm::StringLiteral Head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>cuda-tidy report</title>
<style>
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; scroll-padding-top: 6rem; }
body { max-width: 72rem; margin: 0 auto; padding: 0 1rem 3rem; }
[hidden] { display: none !important; }
form { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: .5rem 1rem;
  align-items: center; padding: .6rem 0; background: Canvas; border-bottom: 1px solid #8886; }
h3, code, pre { font-family: ui-monospace, monospace; }
h3 { margin: 1.2rem 0 .4rem; font-size: 1rem; overflow-wrap: anywhere; }
details { margin: .4rem 0; padding: .4rem .7rem; border-left: 4px solid #888; background: #8881; }
details[data-priority=high] { border-color: #d33; }
details[data-priority=normal] { border-color: #e90; }
summary { cursor: pointer; overflow-wrap: anywhere; }
pre { margin: .4rem 0; padding: .4rem; overflow-x: auto; background: #8882; font-size: .87rem; tab-size: 4; }
pre > * { display: block; min-height: 1.45em; color: inherit; text-decoration: none; }
pre > ::before { content: attr(data-line); display: inline-block; min-width: 6ch; opacity: .6; }
pre.entry { white-space: pre-wrap; font: inherit; }
mark { background: #fc04; }
del { background: #f003; }
ins { background: #0b03; }
</style>
)";

constexpr llvm::StringLiteral Script = R"js(<script>
const form = document.querySelector("form");
function filter() {
  const words = form.words.value.toLowerCase(), check = form.check.value;
  let shown = 0;
  for (const item of document.querySelectorAll("[data-path]")) {
    const {path, priority} = item.dataset;
    const text = path + " " + (item.querySelector("summary") ?? item).textContent;
    item.hidden = !text.toLowerCase().includes(words) || Boolean(priority) &&
        !(form[priority].checked && (!check || check === item.dataset.check));
    shown += Boolean(priority) && !item.hidden;
  }
  for (const group of document.querySelectorAll(".group"))
    group.hidden = !group.querySelector("[data-path]:not([hidden])");
  form.shown.value = `${shown} shown`;
}
form.addEventListener("input", filter);
form.addEventListener("submit", event => event.preventDefault());
form.expand.addEventListener("change", () => {
  for (const item of document.querySelectorAll("details[data-priority]"))
    item.open = form.expand.checked;
});
filter();
</script>
</html>
)js";

} // namespace cuda_tidy::driver::html

#endif
