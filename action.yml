name: cuda-tidy
description: Finds cuBLAS, size-overflow and non-contiguous-view bugs in CUDA code, with no GPU.

inputs:
  package:
    description: What pip installs. The path or URL of a wheel will do too.
    default: cuda-tidy[cuda13]==0.1.0
  arguments:
    description: Paths, options, and after "--" compiler flags, quoted as in a shell.
    default: ""
  since:
    description: >-
      Report only what is new since this revision. By default that is a pull request's base.
      With "none", and on other events, all findings are reported.
    default: ${{ github.event.pull_request.base.sha }}
  upload-sarif:
    description: Whether to upload the findings to code scanning. That needs "security-events" write access.
    default: "false"

outputs:
  findings:
    description: How many findings were reported.
    value: ${{ steps.lint.outputs.findings }}
  report:
    description: The path of the HTML report.
    value: ${{ steps.lint.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install cuda-tidy
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: |
        python3 -m venv "$RUNNER_TEMP/cuda-tidy"
        "$RUNNER_TEMP/cuda-tidy/bin/pip" install --quiet --disable-pip-version-check -- "$PACKAGE"

    - uses: actions/cache/restore@v4
      id: restore
      with:
        path: ${{ runner.temp }}/cuda-tidy-cache
        key: cuda-tidy-${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: cuda-tidy-${{ github.job }}-${{ strategy.job-index }}-

    - name: Lint
      id: lint
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        SINCE: ${{ inputs.since }}
        XDG_CACHE_HOME: ${{ runner.temp }}/cuda-tidy-cache
      run: python3 "$GITHUB_ACTION_PATH/tools/action/lint.py" "$RUNNER_TEMP/cuda-tidy/bin/cuda-tidy"

    # These two come before the step that fails, so that a run with findings is kept too.
    - uses: actions/cache/save@v4
      if: steps.restore.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/cuda-tidy-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - uses: github/codeql-action/upload-sarif@v3
      if: inputs.upload-sarif == 'true'
      with:
        sarif_file: ${{ steps.lint.outputs.sarif }}
        category: cuda-tidy

    - name: Fail on findings
      shell: bash
      env:
        STATUS: ${{ steps.lint.outputs.status }}
      run: exit "$STATUS"
