# ChemProt-C3, from "Effects of Human Adversarial and Affable Samples on BERT Generalization" (Elangovan et al.).
# Near pairs are other entity pairs of the same abstract. docs/search-spaces.md describes every setting.
task: {kind: chemprot, positive: "CPR:3"}
learner: {kind: transformer}
baseline: {train_size: 767}   # One row for each abstract that has a relation; 210 of them are positive.

experiments:
  adversarial: {}        # A
  affable-positive: {}   # B
  affable-negative: {}   # B
  sampling:              # The advice of section 5.2, at equal size and class share.
    arms: [one-per-type, all-pairs]

profiles:
  # Minutes on two cores. A short window around the markers keeps it so.
  quick:
    learner:
      model: google/bert_uncased_L-2_H-128_A-2
      learning_rate: 3.0e-4
      batch_size: 16
      max_epochs: 6
      max_length: 64
      dropout: 0
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    seeds: 3
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.4, 0.8]}
      affable-negative: {affable_negative_rate: [0, 0.4, 0.8]}

  # MiniLM with only its last layer trained. The other five run once for each text, so a trial takes seconds.
  frozen:
    learner:
      model: sentence-transformers/all-MiniLM-L6-v2
      frozen_layers: 5
      learning_rate: 1.0e-3
      batch_size: 16
      max_epochs: 6
      max_length: 64
      dropout: 0
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    seeds: 3
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.4, 0.8]}
      affable-negative: {affable_negative_rate: [0, 0.4, 0.8]}

  # The paper's settings, which need GPUs.
  paper:
    learner: {model: dmis-lab/biobert-v1.1, learning_rate: 1.0e-5, batch_size: 64, max_epochs: 200, patience: 10}
    seeds: 5
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.2, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.1, 0.3, 0.6, 0.8]}
      affable-negative: {affable_negative_rate: [0, 0.1, 0.3, 0.6, 0.9]}

# Points are [rate, mean, standard error].
published:
  - source: Elangovan et al., section 4
    where: {experiment: adversarial}
    model: dmis-lab/biobert-v1.1
    train_size: 767
    metric: f1
    points: [[0, 0.394, 0.027], [0.3, 0.553, 0.013]]
  - source: Elangovan et al., section 4
    where: {experiment: adversarial}
    model: dmis-lab/biobert-v1.1
    train_size: 767
    metric: precision
    points: [[0.3, 0.468, 0.014]]
