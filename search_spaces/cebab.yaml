# CEBaB (Abraham et al. 2022): restaurant reviews of one to five stars, with edits that crowd workers wrote and rated.
# An edit that changes the stars is an h-adversarial, and one that keeps them an h-affable. Get it with `study fetch cebab`.
task:
  kind: table
  corpus: cebab
  train: train_inclusive.json.gz
  validation: dev.json.gz
  test: test.json.gz      # Scored as two sets, `original` and `edited`.
  text: description
  label: review_majority
  no_label: [no majority]
  original: is_original
  pair_id: original_id
baseline: {train_size: 800}
seeds: 5

experiments:
  adversarial: {adversarial_share: [0, 0.1, 0.25, 0.5]}
  affable: {affable_share: [0, 0.25, 0.5]}
  arms: {train_size: [800, 1100, 1400], arms: [random, adversarial-only, affable]}

learner:
  kind: transformer
  warmup_share: 0.1
  learning_rate_decay: linear
  max_grad_norm: 1
  average_share: 0.75
  shuffle_by: content

profiles:
  # Minutes on two cores: MiniLM with only its last layer trained.
  quick:
    learner: {model: sentence-transformers/all-MiniLM-L6-v2, frozen_layers: 5, learning_rate: 1.0e-3, max_epochs: 6, dropout: 0}

  # BERT-base, for a GPU.
  full:
    learner: {model: google-bert/bert-base-cased, learning_rate: 3.0e-5, max_epochs: 8}
