# Builds the wheel, the archive and the Debian package of a tag. It publishes nothing.
name: packages
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    # Its glibc is the oldest that the packages run on, and it has LLVM 22.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates ccache dpkg-dev file g++ git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Build the packages
        shell: bash
        run: |
          tools/build
          cpack --config "${CUDA_TIDY_BUILD_DIR:-build}/CPackConfig.cmake" -B dist
          rm -r dist/_CPack_Packages
          tools/wheel dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
