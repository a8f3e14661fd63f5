# IMDB-C, from "Effects of Human Adversarial and Affable Samples on BERT Generalization" (Elangovan et al.).
# The h-adversarials are the human revisions of Kaushik, Hovy and Lipton. docs/search-spaces.md describes every setting.
task: {kind: imdb}
learner: {kind: transformer}
objective: accuracy
baseline: {train_size: 500, positive_share: 0.5}

experiments:
  # Without unpaired reviews (study fetch imdb), 2000 runs at 1600 and the study's name says so.
  adversarial: {adversarial_rate: [0, 0.1, 0.2, 0.3, 0.9], train_size: [500, 2000]}

profiles:
  # Minutes on two cores.
  quick:
    learner:
      model: google/bert_uncased_L-2_H-128_A-2
      learning_rate: 3.0e-4
      batch_size: 16
      max_epochs: 6     # At a rate of 0.9, 500 reviews stay at chance for three epochs.
      max_length: 128   # A revision that lies past this many tokens is lost: use 512 on a GPU.
      dropout: 0
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    seeds: 3

  # MiniLM with only its last layer trained. The other five run once for each text, so a trial takes seconds.
  frozen:
    experiments:
      adversarial: {train_size: [500]}   # At 1,600 a trial takes over twice as long.
      arms: {train_size: [500, 700, 900], arms: [random, adversarial-only]}   # For `study budget`.
    learner:
      model: sentence-transformers/all-MiniLM-L6-v2
      frozen_layers: 5
      learning_rate: 5.0e-4
      batch_size: 16
      max_epochs: 6
      max_length: 256
      dropout: 0
      warmup_share: 0.1
      learning_rate_decay: linear
      max_grad_norm: 1
      average_share: 0.75
      shuffle_by: content
    seeds: 3

  # The paper's settings, which need GPUs: Table 4 is BERT and Table 5 RoBERTa.
  paper:
    learner: {learning_rate: 1.0e-5, batch_size: 64, max_epochs: 200, patience: 10}
    models: {FacebookAI/roberta-base: {learning_rate: 7.0e-6}}
    seeds: 5
    experiments:
      adversarial: {model: [google-bert/bert-base-cased, FacebookAI/roberta-base]}

# Points are [rate, mean accuracy, standard error].
published:
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: amazon},
     points: [[0.0, 0.84, 0.008], [0.1, 0.862, 0.004], [0.2, 0.852, 0.009], [0.3, 0.852, 0.012], [0.9, 0.851, 0.013]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: amazon},
     points: [[0.0, 0.882, 0.006], [0.1, 0.889, 0.004], [0.2, 0.884, 0.003], [0.3, 0.887, 0.007], [0.9, 0.869, 0.007]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: contrast},
     points: [[0.0, 0.799, 0.02], [0.1, 0.863, 0.004], [0.2, 0.861, 0.009], [0.3, 0.87, 0.013], [0.9, 0.913, 0.005]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: contrast},
     points: [[0.0, 0.865, 0.01], [0.1, 0.892, 0.003], [0.2, 0.892, 0.002], [0.3, 0.893, 0.003], [0.9, 0.929, 0.003]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: semeval},
     points: [[0.0, 0.702, 0.054], [0.1, 0.77, 0.017], [0.2, 0.724, 0.021], [0.3, 0.75, 0.038], [0.9, 0.679, 0.046]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: semeval},
     points: [[0.0, 0.73, 0.036], [0.1, 0.778, 0.014], [0.2, 0.703, 0.031], [0.3, 0.737, 0.038], [0.9, 0.704, 0.011]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: yelp},
     points: [[0.0, 0.853, 0.006], [0.1, 0.875, 0.005], [0.2, 0.86, 0.011], [0.3, 0.85, 0.028], [0.9, 0.855, 0.016]]}
  - {source: "Elangovan et al., Table 4", model: google-bert/bert-base-cased, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: yelp},
     points: [[0.0, 0.9, 0.004], [0.1, 0.901, 0.002], [0.2, 0.899, 0.003], [0.3, 0.9, 0.005], [0.9, 0.87, 0.007]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: amazon},
     points: [[0.0, 0.76, 0.042], [0.1, 0.681, 0.063], [0.2, 0.756, 0.068], [0.3, 0.859, 0.011], [0.9, 0.78, 0.072]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: amazon},
     points: [[0.0, 0.906, 0.004], [0.1, 0.9, 0.011], [0.2, 0.865, 0.02], [0.3, 0.906, 0.007], [0.9, 0.864, 0.025]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: contrast},
     points: [[0.0, 0.739, 0.073], [0.1, 0.666, 0.091], [0.2, 0.821, 0.08], [0.3, 0.922, 0.006], [0.9, 0.85, 0.089]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: contrast},
     points: [[0.0, 0.894, 0.004], [0.1, 0.922, 0.004], [0.2, 0.9, 0.024], [0.3, 0.92, 0.004], [0.9, 0.918, 0.025]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: semeval},
     points: [[0.0, 0.627, 0.015], [0.1, 0.516, 0.046], [0.2, 0.603, 0.05], [0.3, 0.577, 0.016], [0.9, 0.58, 0.059]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: semeval},
     points: [[0.0, 0.766, 0.019], [0.1, 0.687, 0.044], [0.2, 0.632, 0.033], [0.3, 0.656, 0.046], [0.9, 0.637, 0.046]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 500, metric: accuracy,
     where: {experiment: adversarial, test_set: yelp},
     points: [[0.0, 0.784, 0.046], [0.1, 0.689, 0.066], [0.2, 0.777, 0.071], [0.3, 0.867, 0.009], [0.9, 0.785, 0.075]]}
  - {source: "Elangovan et al., Table 5", model: FacebookAI/roberta-base, train_size: 2000, metric: accuracy,
     where: {experiment: adversarial, test_set: yelp},
     points: [[0.0, 0.919, 0.003], [0.1, 0.913, 0.008], [0.2, 0.883, 0.02], [0.3, 0.922, 0.005], [0.9, 0.87, 0.024]]}
