task: {kind: table, train: two-classes.csv, positive: mild, pair_id: family, original: is_original}
learner: {kind: maxent}
baseline: {train_size: 40, positive_share: 0.5}
seeds: 3
experiments:
  adversarial: {adversarial_rate: [0, 0.3, 0.6]}
  relabelling: {relabelled: [0, 3]}
