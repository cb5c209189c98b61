#include "driver/flags/NvccOptions.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr StringLiteral Switches =
    "--cuda -cuda --cubin -cubin --fatbin -fatbin --ptx -ptx --optix-ir "
    "-optix-ir --ltoir -ltoir --preprocess -E --generate-dependencies -M "
    "--generate-nonsystem-dependencies -MM "
    "--generate-dependencies-with-compile -MD "
    "--generate-nonsystem-dependencies-with-compile -MMD "
    "--generate-dependency-targets -MP --compile -c --device-c -dc "
    "--device-w -dw --device-link -dlink --link -link --lib -lib --run -run "
    "--objdir-as-tempdir -objtemp --allow-unsupported-compiler "
    "-allow-unsupported-compiler --use-local-env -use-local-env "
    "--force-cl-env-setup -force-cl-env-setup --profile -pg --debug -g "
    "--device-debug -G --generate-line-info -lineinfo --dlink-time-opt "
    "-dlto --lto -lto --gen-opt-lto -gen-opt-lto --shared -shared "
    "--no-host-device-initializer-list -nohdinitlist "
    "--no-host-device-move-forward -nohdmoveforward "
    "--expt-relaxed-constexpr -expt-relaxed-constexpr --extended-lambda "
    "-extended-lambda --expt-extended-lambda -expt-extended-lambda --m64 "
    "-m64 --forward-unknown-to-host-compiler "
    "-forward-unknown-to-host-compiler --forward-unknown-to-host-linker "
    "-forward-unknown-to-host-linker --forward-unknown-opts "
    "-forward-unknown-opts --dont-use-profile -noprof --dryrun -dryrun "
    "--verbose -v --fdevice-syntax-only -fdevice-syntax-only --keep -keep "
    "--save-temps -save-temps --clean-targets -clean --no-align-double "
    "--no-device-link -nodlink --use_fast_math -use_fast_math "
    "--extra-device-vectorization -extra-device-vectorization "
    "--disable-warnings -w --keep-device-functions -keep-device-functions "
    "--source-in-ptx -src-in-ptx --restrict -restrict --Wreorder -Wreorder "
    "--Wdefault-stream-launch -Wdefault-stream-launch "
    "--Wmissing-launch-bounds -Wmissing-launch-bounds "
    "--Wext-lambda-captures-this -Wext-lambda-captures-this "
    "--Wno-deprecated-declarations -Wno-deprecated-declarations "
    "--Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets "
    "--resource-usage -res-usage --extensible-whole-program -ewp "
    "--no-compress -no-compress --compile-as-tools-patch -astoolspatch "
    "--list-gpu-code -code-ls --list-gpu-arch -arch-ls "
    "--display-error-number -err-no --no-display-error-number -no-err-no "
    "--augment-host-linker-script -aug-hls --relocatable-link -r "
    "--relocatable-ptx -reloc-ptx --jobserver -jobserver --help -h "
    "--version -V -no-align-double ";

/// The value follows as the next word, or after "=".
constexpr StringLiteral WithValue =
    "--dependency-output -MF --output-file -o --library -l --library-path "
    "-L --output-directory -odir --compiler-bindir -ccbin --archiver-binary "
    "-arbin --cudart -cudart --cudadevrt -cudadevrt --libdevice-directory "
    "-ldir --target-directory -target-dir --optimization-info -opt-info "
    "--optimize -O --Ofast-compile -Ofc --dopt -dopt "
    "--ftemplate-backtrace-limit -ftemplate-backtrace-limit --machine -m "
    "--linker-options -Xlinker --archive-options -Xarchive --ptxas-options "
    "-Xptxas --nvlink-options -Xnvlink --static-global-template-stub "
    "-static-global-template-stub --device-entity-has-hidden-visibility "
    "-device-entity-has-hidden-visibility --threads -t --split-compile "
    "-split-compile --split-compile-extended -split-compile-extended "
    "--fdevice-time-trace -fdevice-time-trace --keep-dir -keep-dir --time "
    "-time --run-args -run-args --input-drive-prefix -idp "
    "--dependency-drive-prefix -ddp --drive-prefix -dp "
    "--dependency-target-name -MT --relocatable-device-code -rdc --entries "
    "-e --maxrregcount -maxrregcount --ftz -ftz --prec-div -prec-div "
    "--prec-sqrt -prec-sqrt --fmad -fmad --default-stream -default-stream "
    "--qpp-config -qpp-config --diag-error -diag-error --diag-suppress "
    "-diag-suppress --diag-warn -diag-warn --host-linker-script -hls "
    "--brief-diagnostics -brief-diag --jump-table-density -jtd "
    "--device-stack-protector -device-stack-protector --compress-mode "
    "-compress-mode --frandom-seed -frandom-seed --sanitize -sanitize "
    "-Xfatbin -Xcudafe -Xcicc ";

size_t ignoredNvccWords(ArrayRef<std::string> Words) {
  const StringRef Word = Words.front(), Name = Word.split('=').first;
  if (is_contained(split(Switches, ' '), Word))
    return 1;
  // GCC has these two without a value.
  if (is_contained({"-Werror", "--Werror", "-O"}, Name))
    return Name == Word && Words.size() > 1 &&
                   !StringRef(Words[1]).starts_with("-")
               ? 2
               : 1;
  if (is_contained(split(WithValue, ' '), Name))
    return Name == Word && Words.size() > 1 ? 2 : 1;
  // A value may follow a single letter directly, as in "-t4" and "-lcublas".
  return Word.starts_with("-l") || Word.starts_with("-L") ||
         ((Word.starts_with("-t") || Word.starts_with("-O")) &&
          all_of(Word.drop_front(2), isDigit));
}

} // namespace cuda_tidy::driver
