task: {kind: table, train: rows.csv, positive: "yes"}
learner: {kind: maxent}
baseline: {train_size: 40, positive_share: 0.5}
seeds: 1
experiments:
  adversarial: {adversarial_rate: [0, 0.5, 0.8]}
profiles:
  table:
    seeds: 3
    experiments:
      size: {train_size: [40, 80], arms: [random, adversarial]}
  pair-id:
    task: {pair_id: pair}
  generator:
    task: {generator: "pinned_variants:vary"}
    experiments:
      affable: {affable_positive_rate: [0, 0.5]}
  bert:
    objective: average_precision
    learner: {kind: transformer, learning_rate: 3.0e-4, max_epochs: 3, patience: 2, precision: fp32}
  generated: &kdao
    task: {kind: kdao, unit: sentence, pool_size: 5000, validation_size: 300, test_size: 2400,
           test_positive_share: 0.05, allow_generated: true}
    baseline: {train_size: 700, positive_share: 0.25}
    experiments:
      affable: {affable_negative_rate: [0, 0.4]}
      size: {train_size: [700, 1000], arms: [affable, adversarial]}
  kdao: *kdao
  chemprot:
    task: {kind: chemprot}
    baseline: {train_size: 767, positive_share: null}
    experiments:
      adversarial: {adversarial_rate: [0, 0.5]}
      sampling: {arms: [one-per-type]}
  imdb:
    task: {kind: imdb}
    baseline: {train_size: 500}
    experiments:
      adversarial: {adversarial_rate: [0, 0.9], train_size: [500, 2000]}
