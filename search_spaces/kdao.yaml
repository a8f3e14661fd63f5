# Keyword And-Or detection on PubMed, from "Effects of Human Adversarial and Affable Samples on BERT Generalization"
# (Elangovan et al.). docs/search-spaces.md describes every setting.
task:
  kind: kdao
  # The paper's prose asks for two triggers and one entity:  triggers_needed: 2, entities_needed: 1
  # Its authors ran with shorter stems:  triggers: [activation, trigger, interact, inhibit, regulat, supress]
learner: {kind: transformer}
baseline: {positive_share: 0.25}

experiments:
  adversarial: {}        # A: random negatives give way to h-adversarials
  affable-positive: {}   # B: positives give way to h-affables
  affable-negative: {}   # B: negatives give way to h-affables
  size:                  # C: the baseline's set grows in three ways
    arms: [random, affable, adversarial]

# With --set mode=search, look for the best recipe in these ranges instead.
search: {trials: 20, adversarial_rate: [0, 0.9], affable_negative_rate: [0, 0.6]}

profiles:
  # Minutes on two cores. A two-layer BERT learns the rule on sentences, and does not on whole abstracts.
  quick:
    task:
      unit: sentence
      pool_size: 5000
      validation_size: 300
      test_size: 2400
      test_positive_share: 0.05
      allow_generated: true
    learner:
      model: google/bert_uncased_L-2_H-128_A-2
      learning_rate: 3.0e-4
      batch_size: 16
      max_epochs: 8   # Sets with many h-adversarials take this long to fit; stopping sooner counts against them.
      dropout: 0
      # These five lower the noise from run to run; docs/learners.md has the measurements.
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    baseline: {train_size: 700}
    seeds: 3
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.4, 0.8]}
      affable-negative: {affable_negative_rate: [0, 0.4, 0.8]}
      # A learning curve to set the other changes against. Telling the arms apart takes larger sets and more seeds.
      size: {train_size: [350, 700, 1400], arms: [random]}

  # MiniLM with only its last layer trained. The other five run once for each text, so a trial takes seconds.
  frozen:
    task:
      unit: sentence
      pool_size: 5000
      validation_size: 300
      test_size: 2400
      test_positive_share: 0.05
      allow_generated: true
    learner:
      model: sentence-transformers/all-MiniLM-L6-v2
      frozen_layers: 5
      learning_rate: 1.0e-3
      batch_size: 16
      max_epochs: 8
      dropout: 0
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    baseline: {train_size: 700}
    seeds: 3
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.4, 0.8]}
      affable-negative: {affable_negative_rate: [0, 0.4, 0.8]}
      size: {train_size: [350, 700, 1400], arms: [random]}

  # The paper's settings. It needs GPUs, and well over 500,000 abstracts: study fetch pubmed --files 40
  paper:
    task: {unit: abstract, validation_size: 400, test_size: 500000, test_positive_share: 0.048, test_any_length: true}
    learner: {model: dmis-lab/biobert-v1.1, learning_rate: 1.0e-5, batch_size: 64, max_epochs: 200, patience: 10}
    baseline: {train_size: 2000}
    seeds: 5
    experiments:
      adversarial: {adversarial_rate: [0, 0.1, 0.2, 0.3, 0.6, 0.9]}
      affable-positive: {affable_positive_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      affable-negative: {affable_negative_rate: [0, 0.1, 0.3, 0.6, 0.9]}
      size: {train_size: [2000, 4000, 6000, 8000, 10000]}

# Points are [value on the axis, mean, standard error].
published:
  - source: Elangovan et al., section 4
    where: {experiment: adversarial}
    model: dmis-lab/biobert-v1.1
    train_size: 2000
    metric: f1
    points: [[0, 0.476, 0.013], [0.1, 0.629, 0.013]]
  - source: Elangovan et al., section 4
    where: {experiment: adversarial}
    model: dmis-lab/biobert-v1.1
    train_size: 2000
    metric: precision
    points: [[0, 0.327, 0.011], [0.1, 0.481, 0.017]]
  - source: Elangovan et al., the runs behind Figure 4
    where: {experiment: size, arm: random}
    model: dmis-lab/biobert-v1.1
    metric: f1
    points: [[2000, 0.511, 0.005], [4000, 0.712, 0.029], [6000, 0.801, 0.034], [8000, 0.891, 0.024], [10000, 0.913, 0.013]]
  - source: Elangovan et al., the runs behind Figure 4
    where: {experiment: size, arm: adversarial}
    model: dmis-lab/biobert-v1.1
    metric: f1
    points: [[2000, 0.581, 0.028], [4000, 0.786, 0.033], [6000, 0.831, 0.011], [8000, 0.88, 0.028], [10000, 0.908, 0.01]]
  - source: Elangovan et al., the runs behind Figure 4
    where: {experiment: size, arm: affable}
    model: dmis-lab/biobert-v1.1
    metric: f1
    points: [[2000, 0.509, 0.009], [4000, 0.547, 0.021], [6000, 0.542, 0.022], [8000, 0.583, 0.036], [10000, 0.521, 0.018]]
