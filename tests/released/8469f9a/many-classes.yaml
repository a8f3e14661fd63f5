task: {kind: table, train: many-classes.csv, pair_id: family, original: is_original}
learner: {kind: maxent}
baseline: {train_size: 40}
seeds: 3
experiments:
  affable: {affable_share: [0, 0.2]}
  growth: {train_size: [40, 50, 60], arms: [random, adversarial-only]}
