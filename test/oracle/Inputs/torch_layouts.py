"""Compares the layouts that kb/api/torch.yaml predicts with those that libtorch gives.

usage: torch_layouts.py CUDA_TIDY CLANG TORCH FOLDER
"""

import json
import re
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from libtorch import layout, run_with_libtorch
from linting import lint_cases

# In each operation, $ is the operand.
VIEWS = """
$.transpose(0, 1); $.transpose(1, 2); $.transpose(0, -1); $.transpose(1, 1); $.swapaxes(0, 2)
$.swapdims(0, 1); at::transpose($, 0, 2); $.mT(); $[0].t(); $.permute({0, 1, 2})
$.permute({2, 0, 1}); $.permute({0, 2, 1}); $.permute({1, 0, -1})
$.narrow(0, 1, 2); $.narrow(1, 1, 2); $.narrow(2, 1, 2); $.narrow(-1, 0, 1)
$.narrow(1, 0, $.size(1)); $.slice(0, 1, 3); $.slice(1, 1, 3); $.slice(2, 1, 3); $.slice(2)
$.slice(1, 0, -1); $.slice(0, 0, 4, 2); $.slice(2, 0, 4, 2); $.slice(0, 0, 1).slice(1, 0, 2)
$.select(0, 1); $.select(1, 1); $.select(2, 1); $.select(-1, 0); $[1]; $[1][1]
$.chunk(2, 0)[0]; $.chunk(2, 1)[1]; $.chunk(2, -1)[0]; $.chunk(1, 2)[0]; $.split(2, 0)[0]
$.split(2, 2)[0]; $.split_with_sizes({1, $.size(0) - 1}, 0)[1]
$.split_with_sizes({1, $.size(1) - 1}, 1)[1]; $.unbind(0)[1]; $.unbind(1)[1]; $.unbind(2)[0]
$.unsqueeze(0); $.unsqueeze(1); $.unsqueeze(-1); $.unsqueeze(0).transpose(0, 1)
$.view({-1}); $.view({$.size(0), -1}); $.view_as($); $.squeeze(); $.unsqueeze(1).squeeze(1)
$.reshape({-1}); $.reshape({-1, $.size(2)}); $.reshape_as($); $.flatten(); $.flatten(1)
$.expand({2, -1, -1, -1}); $.expand({-1, -1, -1}); $.expand_as($); $[0].expand_as($)
$.broadcast_to({2, $.size(0), $.size(1), $.size(2)}); $.diagonal(); $.unfold(2, 2, 1)
$.movedim(0, 2); $.movedim(1, 1)
$.unsqueeze(0).contiguous(at::MemoryFormat::ChannelsLast)
"""
COPIES = """
$.detach(); $.alias(); $.variable_data(); $.tensor_data(); $.contiguous(); $.clone()
$.clone(at::MemoryFormat::Contiguous); $.to(at::kDouble); $.to(at::kFloat); $.toType(at::kDouble)
$.type_as($); $.cpu(); $.to(at::kFloat, false, true, at::MemoryFormat::Contiguous)
$.to(at::kFloat, false, false, at::MemoryFormat::Contiguous)
at::empty_like($); at::zeros_like($); at::ones_like($); at::full_like($, 1); at::rand_like($)
at::randn_like($); at::empty_like($, {}, at::MemoryFormat::Contiguous)
at::zeros_like($, $.options().memory_format(at::MemoryFormat::Contiguous))
at::empty($.sizes(), $.options()); $.new_empty($.sizes()); $.new_zeros($.sizes())
$.add(1); $.sub(1); $.mul(2); $.div(2); $.neg(); $.abs(); $.exp(); $.log(); $.sqrt(); $.rsqrt()
$.relu(); $.sigmoid(); $.tanh(); $.pow(2); $.square(); $.clamp(0, 1); $.reciprocal(); (-$)
($ * 2); ($ + $); $.zero_(); $.fill_(1); $.mul_(2)
"""
# These come first in pairs: one reorders the elements, and the others leave gaps.
STRIDED = ["$.transpose(0, 2)", "$.narrow(2, 0, 2)", "$.slice(0, 0, 4, 2)"]
SECOND = """
$.transpose(0, 2); $.permute({2, 1, 0}); $.select(0, 1); $.select(2, 1); $[1][1]; $.unsqueeze(0)
$.narrow(0, 0, 1); $.view_as($); $.reshape({-1}); $.flatten(); $.flatten(0, 1)
"""

# These are not contiguous, and we say nothing on purpose.
SILENT = {
    # Whoever asks for this format has a kernel that expects it.
    "x.unsqueeze(0).contiguous(at::MemoryFormat::ChannelsLast)",
    # These are dense if the tensor comes from another device, as it does in an extension.
    "x.narrow(2, 0, 2).cpu()",
    "x.slice(0, 0, 4, 2).cpu()",
}

# Each operation is linted on a tensor of these sizes, and on one whose sizes are parameters.
FIXED = (4, 5, 6)
# For the parameters, libtorch is given each mix of these.
EXTENTS = (2, 3, 4, 8, 32)
HEADERS = ["ATen/core/Tensor.h", "ATen/TensorOperators.h"] + [
    f"ATen/ops/{name}.h"
    for name in ["empty", "zeros", "transpose"]
    + [f"{kind}_like" for kind in ("empty", "zeros", "ones", "full", "rand", "randn")]
]
INCLUDES = [f"#include <{header}>" for header in HEADERS]
KERNEL = (
    "__global__ void copy(const float *in, int64_t n, float *out) "
    "{ for (int64_t i = 0; i < n; ++i) out[i] = in[i]; }"
)
PROGRAM = """
#include <iostream>
int main() {
  at::Tensor (*operations[])(at::Tensor) = {OPERATIONS};
  for (size_t i = 0; i < std::size(operations); ++i)
    for (at::IntArrayRef sizes : std::vector<std::vector<int64_t>>{SHAPES}) {
      at::Tensor y;
      try {
        y = operations[i](at::zeros(sizes));
      } catch (const c10::Error &) {
        continue; // The operation needs a larger tensor.
      }
      std::cout << '[' << i << ',' << sizes << ',' << y.sizes() << ',' << y.strides() << ','
                << y.is_contiguous() << "]\\n";
    }
}
"""
Layout = tuple[tuple[int, int], ...]


def listed(text: str) -> list[str]:
    return re.split(r"; |\n", text.strip())


def operations() -> list[str]:
    alone = listed(VIEWS) + listed(COPIES)
    pairs = [
        second.replace("$", first)
        for first in STRIDED
        for second in listed(SECOND) + listed(COPIES)
    ]
    return list(dict.fromkeys(each.replace("$", "x") for each in alone + pairs))


def real_layouts(
    clang: str, torch: Path, folder: Path, every: list[str]
) -> dict[tuple[str, bool], dict[Layout, bool]]:
    """By operation and whether x has the fixed sizes: whether each layout is contiguous."""
    lambdas = [f"[](at::Tensor x) -> at::Tensor {{ return {each}; }}" for each in every]
    shapes = [f"{{{a}, {b}, {c}}}" for a, b, c in [FIXED, *product(EXTENTS, repeat=3)]]
    program = PROGRAM.replace("OPERATIONS", ",\n".join(lambdas))
    source = folder / "layouts.cpp"
    source.write_text("\n".join(INCLUDES) + program.replace("SHAPES", ", ".join(shapes)))
    found = defaultdict(dict)
    for line in run_with_libtorch(clang, torch, source):
        index, of_x, sizes, strides, contiguous = json.loads(line)
        found[every[index], tuple(of_x) == FIXED][layout(sizes, strides)] = bool(contiguous)
    return dict(found)


def use(number: int, operation: str, fixed: bool) -> str:
    """It returns the tensor, since memory that only kernels see may be in any order."""
    sizes = ", ".join(map(str, FIXED)) if fixed else "a, b, c"
    return (
        f"at::Tensor use{number}(int64_t a, int64_t b, int64_t c, float *out) {{ "
        f"at::Tensor x = at::zeros({{{sizes}}}, at::kFloat); at::Tensor y = {operation}; "
        "copy<<<1, 1>>>(y.data_ptr<float>(), y.numel(), out); return y; }"
    )


def main() -> None:
    cuda_tidy, clang = sys.argv[1:3]
    torch, folder = map(Path, sys.argv[3:5])
    every = operations()
    trials = list(product(every, [True, False]))
    uses = [use(number, *trial) for number, trial in enumerate(trials)]
    warnings = lint_cases(cuda_tidy, folder / "uses.cu", "cuda-view-*", [*INCLUDES, KERNEL], uses)
    real = real_layouts(clang, torch, folder, every)

    wrong, warned, examples = [], 0, 0
    for (operation, fixed), messages in zip(trials, warnings, strict=True):
        name = f"{operation} for {FIXED if fixed else 'any sizes'}"
        strided = [each for each, contiguous in real[operation, fixed].items() if not contiguous]
        assert strided or operation not in SILENT, name
        if bool(messages) != (bool(strided) and operation not in SILENT):
            wrong.append(f"{name}: libtorch gives {strided[:1] or 'dense'}, and we say {messages}")
        warned += bool(messages)
        example = re.search(r"sizes (\[.*?\]), strides (\[.*?\])", " ".join(messages))
        if example:
            examples += 1
            if layout(*map(json.loads, example.groups())) not in strided:
                wrong.append(f"{name}: libtorch never gives {example[0]}")
    assert not wrong, f"{len(wrong)} differences:\n" + "\n".join(wrong)
    print(f"{len(every)} operations, {len(trials)} uses, {warned} warnings, {examples} layouts")
    assert min(warned, len(trials) - warned, examples) > 100


main()
