version: 1
name: cuda-size-unchecked-product
kind: hazard
entry: cuda/matmul-size-overflow
summary: A 64-bit product that can wrap before it sizes a buffer.
summary_zh: 用作缓冲区大小的 64 位乘积可能溢出。

finds: >-
  An unchecked product that sizes a buffer, where the factors were read from a file or parsed from
  text, or are extents of different tensors. `__builtin_mul_overflow`, `ckd_mul`,
  `c10::mul_overflows` and the division test all count as checks.
finds_zh: >-
  未经检查就用作缓冲区大小的乘积，其因子读自文件、解析自文本，或是不同张量的尺寸。`__builtin_mul_overflow`、`ckd_mul`、`c10::mul_overflows` 和除法判断都算作检查。
why: >-
  Nothing that is already in memory bounds such factors. A damaged or hostile file makes the product
  wrap to a small number; the allocation succeeds, and the code that fills it overruns it.
why_zh: 这类因子不受任何已在内存中的数据约束。损坏或恶意的文件能让乘积溢出成很小的数；分配会成功，随后的写入则会越界。

example: |
  #include <cstdint>
  #include <cstdio>
  #include <cstdlib>

  void *allocate_table(FILE *file) {
    struct { uint64_t rows, row_bytes; } header;
    if (fread(&header, sizeof header, 1, file) != 1)
      return nullptr;
    return malloc(header.rows * header.row_bytes); // warning
  }
corrected: |
  #include <cstdint>
  #include <cstdio>
  #include <cstdlib>

  void *allocate_table(FILE *file) {
    struct { uint64_t rows, row_bytes; } header;
    if (fread(&header, sizeof header, 1, file) != 1)
      return nullptr;
    size_t bytes;
    if (__builtin_mul_overflow(header.rows, header.row_bytes, &bytes))
      return nullptr;
    return malloc(bytes);
  }

fix_on: note
fix: It adds a test for overflow that fails the way the function already fails.
fix_zh: 加入溢出判断，并沿用该函数已有的报错方式。

strict_mode: When true, it warns about 64-bit factors from any source.
strict_mode_zh: 设为 true 时，任何来源的 64 位因子都会报警。
strict_example: |
  #include <cstdlib>

  void *allocate_table(size_t rows, size_t row_bytes) {
    return malloc(rows * row_bytes); // warning
  }

limits:
  - text: It knows input functions by their contracts. Describe a reader of your own in one.
    text_zh: 输入函数是通过契约识别的。自定义的读取函数需要用契约来描述。
  - text: >-
      `size_t(m) * n * sizeof(T)` with `int` sizes gets no warning, though enough of them can wrap.
      Nor does a product that only bounds a loop or forms an offset.
    text_zh: 由 `int` 尺寸构成的 `size_t(m) * n * sizeof(T)` 不会报警，尽管因子足够多时也可能溢出。只用作循环上界或偏移量的乘积也不会。
