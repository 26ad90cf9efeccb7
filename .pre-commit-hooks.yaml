- id: parsimony
  name: Parsimony
  description: Measure the staged change in syntax units; pass gates such as --max-net in `args`.
  entry: parsimony diff --staged
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
