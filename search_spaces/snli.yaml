# Counterfactually revised SNLI (Kaushik, Hovy and Lipton 2020): sentence pairs in three classes, each of which crowd
# workers moved to both other classes, by an edit of the premise and by one of the hypothesis. Get it with `study fetch snli`.
task:
  kind: table
  corpus: snli-c
  train: original/train.tsv
  variants: [revised_premise/train.tsv, revised_hypothesis/train.tsv]
  validation: original/dev.tsv
  test:
    original: original/test.tsv
    edited: [revised_premise/test.tsv, revised_hypothesis/test.tsv]
  text: [sentence1, sentence2]
  label: gold_label
objective: accuracy
baseline: {train_size: 800}
seeds: 5

experiments:
  adversarial: {adversarial_share: [0, 0.1, 0.25, 0.5, 0.65]}
  arms: {train_size: [800, 1200, 1600], arms: [random, adversarial-only]}

learner:
  kind: transformer
  warmup_share: 0.1
  learning_rate_decay: linear
  max_grad_norm: 1
  average_share: 0.75
  shuffle_by: content

profiles:
  # A linear model that sees which words the two sentences share. On the development rows it equals small encoders.
  quick:
    learner: {kind: maxent, shared_words: true}
    seeds: 10

  # MiniLM with its last two layers trained.
  frozen:
    learner: {model: sentence-transformers/all-MiniLM-L6-v2, frozen_layers: 4, learning_rate: 5.0e-4, max_epochs: 4, dropout: 0}

  # BERT-base, for a GPU.
  full:
    learner: {model: google-bert/bert-base-cased, learning_rate: 3.0e-5, max_epochs: 8}
