name: Parsimony
description: Measure a pull request in syntax units, and keep one comment up to date.

inputs:
  args:
    description: More arguments for `parsimony diff`, such as `--max-churn 400`.
    default: ""
  suggest:
    description: Whether the comment says what the change could lose.
    default: "true"
  base:
    description: The revision before the change.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  head:
    description: The revision after the change.
    default: ${{ github.event.pull_request.head.sha || github.sha }}
  plugins:
    description: Outside plugins, as arguments for `pip install`.
    default: ""
  name:
    description: Tells this comment from that of another use of the action.
    default: parsimony
  token:
    description: Writes the comment. Where it cannot, the report goes to the step summary.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    # With -I, Python imports nothing from the checkout, which is the code being measured.
    - name: Install Parsimony
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PLUGINS: ${{ inputs.plugins }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/parsimony"
        read -r -a plugins <<< "${PLUGINS//$'\n'/ }"
        "$RUNNER_TEMP/parsimony/bin/python" -I -m pip install -q "$GITHUB_ACTION_PATH" "${plugins[@]}"
    - name: Measure and comment
      shell: bash
      env:
        PARSIMONY_ARGS: ${{ inputs.args }}
        PARSIMONY_SUGGEST: ${{ inputs.suggest }}
        PARSIMONY_BASE: ${{ inputs.base }}
        PARSIMONY_HEAD: ${{ inputs.head }}
        PARSIMONY_COMMENT: ${{ inputs.name }}
        PARSIMONY_TOKEN: ${{ inputs.token }}
        PARSIMONY_PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: |
        "$RUNNER_TEMP/parsimony/bin/python" -I "$GITHUB_ACTION_PATH/scripts/action.py"
